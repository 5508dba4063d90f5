package chatname

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMatch(t *testing.T) {
	names := []string{"Mariana", "Ana María", "Ana", "ana", "Familia 👨‍👩‍👧", "🎉", "❤️", "Straße  9 ", "Jose\u0301", "Piso 1️⃣"}
	for wanted, want := range map[string][]int{
		"Ana": {2}, "ANA": {2, 3}, "An": nil, "María": nil, "Ana Maria": nil, "familia": {4}, "🎉": {5}, "❤": {6}, "🙂": nil,
		"strasse 9": {7}, "José": {8}, "\u202aMariana\u202c": {0}, "": nil, " ": nil, "piso": {9},
	} {
		if diff := cmp.Diff(want, Match(wanted, names)); diff != "" {
			t.Errorf("%q: %s", wanted, diff)
		}
	}
}

func TestNear(t *testing.T) {
	names := []string{"Ana María", "Mariana", "Carlos", "Carlos", "Bea"}
	for wanted, want := range map[string][]string{"ana": {"Mariana", "Ana María"}, "Karlos": {"Carlos"}, "ana maria": {"Ana María"}, "Zoe": {}} {
		if diff := cmp.Diff(want, Near(wanted, names)); diff != "" {
			t.Errorf("%q: %s", wanted, diff)
		}
	}
}
