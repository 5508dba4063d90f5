// Package daypage writes a readable Markdown page beside each day of the archive.
package daypage

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

const (
	timeLayout  = "15:04, 02/01"
	quoteLength = 80
)

// page has one entry for each message. Only an entry's line starts with "[".
func page(name string, day archive.Day, log archive.DayLog, gaps []coverage.Gap, zone *time.Location) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s, %s\n", Heading(name), day)
	for _, gap := range gaps {
		fmt.Fprintf(&out, "\nMessages may be missing from %s to %s: %s.\n",
			gap.From.Format("2006-01-02 15:04"), gap.To.Format("2006-01-02 15:04"), inline(gap.Reason))
	}
	if log.Unreadable > 0 {
		fmt.Fprintf(&out, "\nTorn or damaged lines that could not be read: %d.\n", log.Unreadable)
	}
	for _, record := range log.Records {
		fmt.Fprintf(&out, "\n%s\n", Entry(record, zone))
	}
	return out.Bytes()
}

// nameEscapes keeps a name from ending early or looking like a notice.
var nameEscapes = strings.NewReplacer(":", ";", "*", `\*`, "_", `\_`)

func author(record archive.Record) string {
	if record.System {
		return "*notice*"
	}
	return cmp.Or(nameEscapes.Replace(inline(record.Author())), "*unknown*")
}

func message(record archive.Record, zone *time.Location) string {
	var parts []string
	note := func(when bool, text string) {
		if when {
			parts = append(parts, "*("+text+")*")
		}
	}
	if record.Media == archive.MediaUnknown {
		record.Media = "media"
	}
	note(record.Media+record.Filename != "", inline(strings.TrimSpace(record.Media+" "+record.Filename)))
	if record.Body != "" {
		parts = append(parts, block(record.Body))
	}
	for _, text := range extraNotes(record.Extra, zone) {
		note(true, text)
	}
	if quote := record.ReplyTo; quote != nil {
		note(true, replyNote(*quote))
	}
	note(record.Forwarded, "forwarded")
	note(record.Edited, "edited")
	note(record.Deleted, "deleted")
	var reactions []string
	for _, reaction := range record.Reactions {
		reactions = append(reactions, fmt.Sprintf("%s %d", inline(reaction.Emoji), reaction.Count))
	}
	note(len(reactions) > 0, strings.Join(reactions, ", "))
	return strings.Join(parts, " ")
}

func replyNote(quote archive.Quote) string {
	text := "reply"
	if quote.SenderName != "" {
		text += " to " + inline(quote.SenderName)
	}
	if body := []rune(quote.Body); len(body) > quoteLength {
		text += ": " + inline(string(body[:quoteLength])) + "…"
	} else if len(body) > 0 {
		text += ": " + inline(quote.Body)
	}
	return text
}

// markupEscapes escapes HTML, links, pictures and the brackets of an entry. An & is
// harmless, and stays so that URLs can be copied.
var markupEscapes = strings.NewReplacer("<", "&lt;", "[", `\[`, "]", `\]`, `\`, `\\`, "`", "\\`")

func inline(text string) string { return markupEscapes.Replace(printable.Line(text)) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// block puts a message's further lines in a quotation, so that no markup in
// them can reach past the entry.
func block(text string) string {
	lines := strings.Split(markupEscapes.Replace(printable.Text(lineEnds.Replace(text))), "\n")
	for i := 1; i < len(lines); i++ {
		if bare := strings.TrimLeft(lines[i], " \t"); bare != "" && strings.Contains("#=~", bare[:1]) {
			lines[i] = `\` + bare
		}
	}
	return strings.Join(lines, "\n> ")
}
