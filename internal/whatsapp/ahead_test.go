package whatsapp

import (
	"cmp"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// mounted reads rows such as "a=hola b", where a row without a text is emptied.
func mounted(described string, top float64) (rows []jsbundle.MessageRow) {
	for i, field := range strings.Fields(described) {
		id, text, filled := strings.Cut(field, "=")
		rows = append(rows, jsbundle.MessageRow{ID: id, Y: top + float64(i)})
		if filled {
			rows[i].Message = &jsbundle.Message{Text: &text}
		}
	}
	return rows
}

func TestRestoreLeavesRowsOnScreenToThePage(t *testing.T) {
	view := jsbundle.ConversationView{Rows: mounted("a b c=3 d=4", 0)}
	restore(view, mounted("a=1 b=2 c=3 d=4", 0))
	if above, onScreen := view.Rows[0].Message, view.Rows[1].Message; above == nil || onScreen != nil {
		t.Errorf("got %v above the viewport and %v in it, want only the first restored", above, onScreen)
	}
}

func TestRestore(t *testing.T) {
	const passed = "a=1 b=2 c=3 d=4"
	for name, test := range map[string]struct{ now, want string }{
		"they run into the screen":   {"a b c=3 d=4 e=5 f", "a=1 b=2 c=3 d=4 e=5 f"},
		"an older chunk has come":    {"x y a b c=3 d=4", "x y a=1 b=2 c=3 d=4"},
		"one shared row is too few":  {now: "a b c d=4 e=5"},
		"they are still far off":     {now: "a b c d e f=6 g=7"},
		"a row has come between":     {now: "a x b c=3 d=4"},
		"a row has gone":             {now: "a c=3 d=4 e=5"},
		"their ids have passed on":   {now: "a b c=7 d=8"},
		"the first is not mounted":   {now: "b c=3 d=4"},
		"the last is not mounted":    {now: "x y a b=2 c=3"},
		"one of three reads unalike": {now: "a b=2 c=3 d=9"},
	} {
		view := jsbundle.ConversationView{Rows: mounted(test.now, -500)}
		restore(view, mounted(passed, 0))
		var got []string
		for i, row := range view.Rows {
			if got = append(got, row.ID); row.Message != nil {
				got[i] += "=" + *row.Message.Text
			}
			if row.Y != float64(i-500) {
				t.Errorf("%s: row %s is at %v, which is not where it is now", name, row.ID, row.Y)
			}
		}
		if want := cmp.Or(test.want, test.now); strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
