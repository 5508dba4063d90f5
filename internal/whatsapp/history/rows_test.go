package history

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestPushedDown(t *testing.T) {
	h := rowLog{shown: mounted("a=1 b=2", -300)}
	for name, test := range map[string]struct {
		rows          string
		top, scrolled float64
		want          bool
	}{
		"where the scrolling put it":         {"a b", 600, -900, true},
		"further, under rows that grew":      {"a b", 3100, -900, true},
		"its id has passed to an older row":  {"a x", -2000, -900, false},
		"its id belongs to a slot on screen": {"a b", -300, -900, false},
		"it is unmounted":                    {"x y", 600, -900, false},
		"on the way down nothing grows":      {"a b", -300, 400, false},
	} {
		row, found := h.findOldestShown(jsbundle.ConversationView{Rows: mounted(test.rows, test.top)}, test.scrolled)
		if found != test.want || (found && row.Y != test.top) {
			t.Errorf("%s: found %v at %v, want %v", name, found, row.Y, test.want)
		}
	}
}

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
