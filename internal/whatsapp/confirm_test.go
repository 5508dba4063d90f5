package whatsapp

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestNewRow(t *testing.T) {
	row := func(id, direction, text string, ts int64) jsbundle.MessageRow {
		return jsbundle.MessageRow{ID: id, Message: &jsbundle.Message{Type: "text", Direction: &direction, Text: &text, TS: &ts}}
	}
	ours := func(id string, ts int64) jsbundle.MessageRow { return row(id, outgoing, "ok ya", ts) }
	theirs := row("theirs", incoming, "ok ya", 60)
	cut := row("cut", outgoing, "ok…", 120)
	cut.Truncated = true
	type rows = []jsbundle.MessageRow
	for name, c := range map[string]struct {
		rows     rows
		baseline outbox.Baseline
		want     string
	}{
		"an empty chat":           {nil, outbox.Baseline{}, ""},
		"the first message":       {rows{ours("new", 60)}, outbox.Baseline{}, "new"},
		"only the old row":        {rows{ours("old", 60)}, outbox.Baseline{Since: 60, Alike: 1}, ""},
		"one more in that minute": {rows{ours("new", 60), ours("old", 60), ours("older", 0)}, outbox.Baseline{Since: 60, Alike: 1}, "new"},
		"before the last row":     {rows{theirs, ours("old", 60)}, outbox.Baseline{Since: 60, Last: identity(theirs)}, ""},
		"the first after it":      {rows{ours("later", 120), ours("new", 60), theirs, ours("old", 60)}, outbox.Baseline{Since: 60, Alike: 1, Last: identity(theirs)}, "new"},
		"the last row is gone":    {rows{ours("new", 120), ours("old", 60)}, outbox.Baseline{Since: 60, Alike: 1, Last: "gone"}, "new"},
		"their echo":              {rows{theirs}, outbox.Baseline{}, ""},
		"another text":            {rows{row("other", outgoing, "ok", 60)}, outbox.Baseline{}, ""},
		"behind Read more":        {rows{cut}, outbox.Baseline{}, "cut"},
	} {
		if got, found := newRow(c.rows, c.baseline, Outgoing{Text: "*ok*  ya"}); got.ID != c.want || found != (c.want != "") {
			t.Errorf("%s: got %q, want %q", name, got.ID, c.want)
		}
	}
}
