package export

import (
	"fmt"
	"io"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/daypage"
)

// markdown has the entries of the day pages, under a heading for each day.
type markdown struct {
	out  io.Writer
	zone *time.Location
	day  archive.Day
}

func newMarkdown(out io.Writer, chat *lookup.Chat) (*markdown, error) {
	head := daypage.Heading(chat.Name) + "\n\n" + about(chat) + "\n"
	for _, gap := range chat.Gaps {
		head += fmt.Sprintf("\nMessages may be missing from %s to %s.\n", gap.From.Format(minuteLayout), gap.To.Format(minuteLayout))
	}
	_, err := io.WriteString(out, head)
	return &markdown{out: out, zone: chat.Zone}, err
}

func (m *markdown) Add(record *archive.Record, _ []byte) error {
	entry := *record
	if entry.File.Kept() {
		entry.File = nil // A day page links to it, in an archive that the reader does not have.
	}
	heading := ""
	if day := archive.DayOf(time.Unix(record.TS, 0).In(m.zone)); day != m.day {
		heading, m.day = "\n## "+string(day)+"\n", day
	}
	_, err := fmt.Fprintf(m.out, "%s\n%s\n", heading, daypage.Entry(entry, m.zone))
	return err
}

func (m *markdown) Close() error { return nil }
