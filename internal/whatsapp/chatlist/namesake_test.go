package chatlist

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestFollow(t *testing.T) {
	list := func(previews ...string) (rows []jsbundle.ChatRow) {
		for i, preview := range previews {
			rows = append(rows, jsbundle.ChatRow{Name: "Luis", Offset: float64(72 * i), LastMessage: &preview})
		}
		return rows
	}
	before := list("draft", "other")
	chat := Target{Row: Row{ChatRow: before[0]}, Namesake: true}
	for name, c := range map[string]struct {
		after []jsbundle.ChatRow
		want  string
	}{
		"moved":             {list("other", "draft"), "draft"},
		"changed in place":  {list("hola", "other"), "hola"},
		"changed and moved": {list("other", "hola"), ""},
		"both changed":      {list("hola", "new"), ""},
		"a third came":      {list("third", "other", "hola"), ""},
	} {
		if got, _ := chat.follow(before, c.after); nullable.Value(got.LastMessage) != c.want {
			t.Errorf("%s: got %q, want %q", name, nullable.Value(got.LastMessage), c.want)
		}
	}
}
