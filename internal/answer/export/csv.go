package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

var columns = []string{
	"time", "sender", "senderId", "type", "text", "transcript", "details", "filename", "sha256",
	"replyToSender", "replyToText", "reactions", "forwarded", "edited", "deleted", "id",
}

type table struct {
	*csv.Writer
	chat *lookup.Chat
}

func newCSV(out io.Writer, chat *lookup.Chat) (table, error) {
	// Without a byte order mark Excel does not read UTF-8.
	_, err := io.WriteString(out, "\uFEFF")
	t := table{csv.NewWriter(out), chat}
	return t, errors.Join(err, t.Write(columns))
}

func (t table) Add(record *archive.Record, _ []byte) error {
	m := t.chat.Message(record)
	var transcript, digest string
	var quote archive.Quote
	var reactions []string
	if m.Transcript != nil {
		transcript = m.Transcript.Text
	}
	if m.File.Kept() {
		digest = m.File.SHA256
	}
	if record.ReplyTo != nil {
		quote = *record.ReplyTo
	}
	for _, reaction := range record.Reactions {
		reactions = append(reactions, fmt.Sprint(reaction.Emoji, " ", reaction.Count))
	}
	m.Text, m.Transcript = "", nil // What is left of its content is a poll, an event, a place or contacts.
	row := []string{
		time.Unix(m.TS, 0).In(t.chat.Zone).Format(time.DateTime), m.Who(), m.AuthorID, m.Type, record.Body, transcript, m.Content(), record.Filename, digest,
		quote.SenderName, quote.Body, strings.Join(reactions, ", "), strconv.FormatBool(m.Forwarded), strconv.FormatBool(m.Edited), strconv.FormatBool(m.Deleted), m.ID,
	}
	for i := range row {
		row[i] = asText(row[i])
	}
	return t.Write(row)
}

func (t table) Close() error {
	t.Flush()
	return t.Error()
}

// A spreadsheet that expects semicolons or tabs between cells also starts a cell after one of those, or after a line break.
var innerFormulas = strings.NewReplacer(";=", ";'=", "\t=", "\t'=", "\n=", "\n'=")

// asText puts an apostrophe before what a spreadsheet would run as a formula.
func asText(cell string) string {
	cell = innerFormulas.Replace(printable.Text(strings.ReplaceAll(cell, "\r\n", "\n")))
	if strings.IndexAny(strings.TrimLeftFunc(cell, unicode.IsSpace), "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
