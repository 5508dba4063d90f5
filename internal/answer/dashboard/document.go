package dashboard

import (
	"encoding/base64"
	"html/template"
	"io"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Document writes a chat as one HTML file that looks like the dashboard, and loads and runs nothing.
type Document struct {
	out       io.Writer
	chat      *lookup.Chat
	templates *template.Template
	heading   func(day string) string
	previous  *lookup.Message
	// written holds, by WhatsApp's id, the time of each message that a later quote can lead to.
	written map[string]int64
}

// NewDocument writes the start of the file, with a sentence about it under the chat's name.
func NewDocument(out io.Writer, chat *lookup.Chat, about string) (*Document, error) {
	parsed, err := templates()
	if err != nil {
		return nil, err
	}
	policy := "default-src 'none'; style-src '" + styleHash() + "'; img-src data:; media-src data:; form-action 'none'; base-uri 'none'"
	d := &Document{out: out, chat: chat, templates: parsed, heading: dayHeadings(), written: map[string]int64{}}
	return d, parsed.ExecuteTemplate(out, "documentTop", map[string]any{"Name": chat.Name, "About": about, "Gaps": chat.Gaps, "Policy": policy})
}

// Add writes the next message. file is its attachment's content, or nil to only name that.
func (d *Document) Add(record *archive.Record, file []byte) error {
	m := d.chat.Message(record)
	e, heading := newEntry(&m, d.chat.Zone), d.heading(m.Date)
	e.URL, e.Source, e.Embedded = "#"+e.Anchor, "", true
	e.Follows = heading == "" && follows(d.previous, &m)
	if file != nil {
		e.Source = template.URL("data:" + servedType(m.File.Type) + ";base64," + base64.StdEncoding.EncodeToString(file))
	}
	if quoted := m.ReplyTo; quoted != nil {
		e.Quote = &quote{Author: quoted.Author, Text: quoted.Text}
		if ts, found := d.written[quoted.ID]; found {
			e.Quote.URL = "#" + anchor(ts, quoted.ID)
		}
	}
	d.previous, d.written[m.ID] = &m, m.TS
	return d.templates.ExecuteTemplate(d.out, "documentEntry", result[entry]{heading, e})
}

// Close writes the end of the file.
func (d *Document) Close() error { return d.templates.ExecuteTemplate(d.out, "documentBottom", nil) }
