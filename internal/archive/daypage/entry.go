package daypage

import (
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Entry is one message in Markdown, in which no text of its sender's can act as HTML, a link or another entry.
func Entry(record archive.Record, zone *time.Location) string {
	return fmt.Sprintf("[%s] %s: %s", time.Unix(record.TS, 0).In(zone).Format(timeLayout), author(record), message(record, zone))
}

// Heading is the title of a chat's page.
func Heading(name string) string { return "# " + inline(name) }
