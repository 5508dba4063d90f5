package compose

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestNewRow(t *testing.T) {
	row := func(id, direction, text string, ts int64) jsbundle.MessageRow {
		return jsbundle.MessageRow{ID: id, Message: &jsbundle.Message{Type: "text", Direction: &direction, Text: &text, TS: &ts}}
	}
	ours := func(id string, ts int64) jsbundle.MessageRow { return row(id, history.Outgoing, "ok ya", ts) }
	theirs := row("theirs", history.Incoming, "ok ya", 60)
	cut := row("cut", history.Outgoing, "ok…", 120)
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
		"before the last row":     {rows{theirs, ours("old", 60)}, outbox.Baseline{Since: 60, Last: history.Identity(theirs)}, ""},
		"the first after it":      {rows{ours("later", 120), ours("new", 60), theirs, ours("old", 60)}, outbox.Baseline{Since: 60, Alike: 1, Last: history.Identity(theirs)}, "new"},
		"the last row is gone":    {rows{ours("new", 120), ours("old", 60)}, outbox.Baseline{Since: 60, Alike: 1, Last: "gone"}, "new"},
		"their echo":              {rows{theirs}, outbox.Baseline{}, ""},
		"another text":            {rows{row("other", history.Outgoing, "ok", 60)}, outbox.Baseline{}, ""},
		"behind Read more":        {rows{cut}, outbox.Baseline{}, "cut"},
	} {
		if got, found := newRow(c.rows, c.baseline, Outgoing{Text: "*ok*  ya"}); got.ID != c.want || found != (c.want != "") {
			t.Errorf("%s: got %q, want %q", name, got.ID, c.want)
		}
	}
}

func TestAFileIsKnownByTheNameThatItsRowShows(t *testing.T) {
	row := jsbundle.MessageRow{Message: &jsbundle.Message{Type: "document", Direction: new(history.Outgoing), Filename: "año 1.pdf"}}
	for name, want := range map[string]bool{" año 1.pdf": true, "\u200eaño 1.pdf": true, "\u2068año\u2069  1.pdf": true, "an\u0303o 1.pdf": true, "año 2.pdf": false} {
		if got := (Outgoing{File: "/files/" + name}).looksLike(row); got != want {
			t.Errorf("%q: %t", name, got)
		}
	}
}
