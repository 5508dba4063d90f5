package access

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestADenialFollowsItsChatAndEndsWithItsEntry(t *testing.T) {
	denials := Denials{Dir: t.TempDir()}
	for _, step := range []struct {
		deny string
		now  []Identity
		want []string
	}{
		{"ana", []Identity{{Name: "Ana", IDs: []string{"1@lid"}}, {Name: "Bea", IDs: []string{"2@lid"}}}, []string{"1@lid"}},
		{"ana", []Identity{{Name: "Otra", IDs: []string{"3@c.us", "1@lid"}}}, []string{"1@lid", "3@c.us"}},
		// Another process, with another list, makes nobody forget.
		{"Carlos", []Identity{{Name: "Tercera", IDs: []string{"1@lid"}}}, nil},
		{"ana", nil, []string{"1@lid", "3@c.us"}},
	} {
		policy := Policy{Deny: []string{step.deny}}
		_, updateErr := denials.Update(t.Context(), policy, step.now)
		if ids, err := denials.IDs(t.Context(), policy); !slices.Equal(ids, step.want) || err != nil || updateErr != nil {
			t.Fatalf("%+v: %q, %v, %v", step, ids, updateErr, err)
		}
	}
}

func TestDenialsThatCannotBeReadFreeNobody(t *testing.T) {
	denials := Denials{Dir: t.TempDir()}
	for _, content := range []string{"", `{"version":1,"chats":[{`, `{"version":2}`} {
		if err := os.WriteFile(denials.path(), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := denials.IDs(t.Context(), Policy{Deny: []string{"Ana"}}); err == nil || !strings.Contains(err.Error(), denials.path()) {
			t.Errorf("%q: %v", content, err)
		}
	}
}
