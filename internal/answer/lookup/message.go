package lookup

import (
	"cmp"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// Message is an archived message, with the fields of one read from the window.
type Message struct {
	ID       string  `json:"id"`
	Group    string  `json:"group"`
	Author   *string `json:"author"`
	AuthorID string  `json:"authorId,omitempty"`
	Text     string  `json:"text"`
	Time     string  `json:"time"`
	Date     string  `json:"date"`
	TS       int64   `json:"ts"`
	// Direction is in or out.
	Direction *string `json:"direction"`
	Type      string  `json:"type"`
	Details

	// Before and After are a hit's neighbours in its group, oldest first, with their texts shortened.
	Before []Message `json:"before,omitempty"`
	After  []Message `json:"after,omitempty"`

	// Slug is the group's folder.
	Slug string `json:"-"`
	// MsgID is WhatsApp's own id, which a reply's ReplyTo.ID refers to. It is empty when not known.
	MsgID string `json:"-"`
	// LocalID is the id that a message got if an import or a sweep was first to see it.
	LocalID string `json:"-"`

	at   cursor.Cursor
	zone *time.Location
}

// Details are what only some messages have.
type Details struct {
	Filename  string             `json:"filename,omitempty"`
	ReplyTo   *Quote             `json:"replyTo,omitempty"`
	Forwarded bool               `json:"forwarded,omitempty"`
	Edited    bool               `json:"edited,omitempty"`
	Deleted   bool               `json:"deleted,omitempty"`
	Reactions []archive.Reaction `json:"reactions,omitempty"`
	archive.Extra
	// Path is where the archive keeps the file.
	Path string `json:"path,omitempty"`
	// DetailsCut marks a transcript or a list of Extra that was shortened to fit.
	DetailsCut bool `json:"detailsCut,omitempty"`
	// Replies is set in a digest.
	Replies int `json:"replies,omitempty"`
	// Truncated marks a text that goes on, and Continued one that began on the page before.
	Truncated bool `json:"truncated,omitempty"`
	Continued bool `json:"continued,omitempty"`
}

// Quote is the start of the message that a reply answers.
type Quote struct {
	ID     string `json:"id,omitempty"`
	Author string `json:"author,omitempty"`
	Text   string `json:"text,omitempty"`
}

// These limits, in bytes, hold for all but a message's own text, so that one record always fits a reply.
const (
	maxName      = 400
	maxExcerpt   = 300
	maxReactions = 30
)

func (q *resolvedRequest) message(slug string, r *archive.Record) Message {
	moment := q.archive.Time(r.TS).Format(time.RFC3339)
	m := Message{
		ID: Clip(cmp.Or(r.MsgID, r.ID()), maxName), MsgID: r.MsgID, LocalID: r.LocalID, Slug: slug, Group: q.groupName(slug),
		AuthorID: Clip(r.SenderID, maxName), Text: r.Body, TS: r.TS, zone: q.archive.Zone(),
		Date: moment[:len(time.DateOnly)], Time: moment[len("2006-01-02T"):len("2006-01-02T15:04")], Type: messageType(r),
		Details: Details{Filename: Clip(r.Filename, maxName), Forwarded: r.Forwarded, Edited: r.Edited, Deleted: r.Deleted, Extra: r.Extra},
	}
	if author := q.author(r); author != "" {
		m.Author = new(Clip(author, maxName))
	}
	if r.File.Kept() && q.asker == nil {
		if path, valid := archive.FilePath(r.File.SHA256); valid {
			m.Path = q.archive.Path(path)
		}
	}
	if r.Mine() {
		m.Direction = new("out")
	} else if r.FromMe != nil {
		m.Direction = new("in")
	}
	if quote := r.ReplyTo; quote != nil {
		m.ReplyTo = &Quote{Clip(quote.MsgID, maxName), Clip(quote.SenderName, maxName), Clip(quote.Body, maxExcerpt)}
	}
	for _, reaction := range r.Reactions[:min(len(r.Reactions), maxReactions)] {
		m.Reactions = append(m.Reactions, archive.Reaction{Emoji: Clip(reaction.Emoji, 64), Count: reaction.Count})
	}
	return m
}

// Owner is the user's name for other askers, where the archive knows no other than "You".
const Owner = "Account owner"

func (q *resolvedRequest) author(r *archive.Record) string {
	if q.asker != nil && r.Mine() && r.SenderName == "" {
		return Owner
	}
	return r.Author()
}

func messageType(r *archive.Record) string {
	switch {
	case r.System:
		return "system"
	case r.Media != "":
		return Clip(r.Media, maxName)
	case r.Deleted && r.Body == "":
		return "deleted"
	}
	return "text"
}

// Who is the author's name, or nothing for a notice.
func (m Message) Who() string { return nullable.Value(m.Author) }

func (m Message) shortened() Message {
	if len(m.Text) > maxExcerpt {
		m.Text, m.Truncated = Clip(m.Text, maxExcerpt), true
	}
	m.CutDetails(maxExcerpt)
	return m
}

// Label says in brackets what a message is beside its text, such as [document: plan.pdf].
func (m Message) Label() string {
	var parts []string
	if m.Filename != "" {
		parts = append(parts, m.Type+": "+m.Filename)
	} else if m.Type != "text" && m.Type != "system" {
		parts = append(parts, m.Type)
	}
	if m.Transcribed() {
		parts = append(parts, "transcript")
	}
	if m.Event != nil && m.Event.Canceled {
		parts = append(parts, "canceled")
	}
	if m.Deleted && m.Type != "deleted" {
		parts = append(parts, "deleted")
	}
	if len(parts) == 0 {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
