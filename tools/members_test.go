package tools

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMembersSplitsAsADecoderDoes(t *testing.T) {
	text := rapid.StringOf(rapid.RuneFrom([]rune(`"\,:[]{}a` + "\n😀")))
	rapid.Check(t, func(t *rapid.T) {
		encoded, err := json.Marshal(rapid.SliceOfN(rapid.MapOf(text, rapid.SliceOf(text)), 1, 5).Draw(t, "list"))
		var want, got []json.RawMessage
		if err != nil || json.Unmarshal(encoded, &want) != nil {
			t.Fatal("the list does not survive JSON:", err)
		}
		for member := range members(encoded) {
			got = append(got, member)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
	})
}
