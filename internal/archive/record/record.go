// Package record declares an archived message and its line in a day file. The
// parts of the archive share it. Other code uses its aliases in package archive.
package record

import "cmp"

// Source says how a line came into the archive. Other programs' lines have none.
type Source string

// The sources, best informed first.
const (
	Tap    Source = "tap"
	Sweep  Source = "sweep"
	Import Source = "import"
)

// MediaUnknown is an attachment whose kind the source does not tell.
const MediaUnknown = "unknown"

// Record is one message. Unknown text is empty here and null in JSON.
//
// A new field needs a JSON tag with omitempty. Tests then fail until the merge
// in package match, the day page, the search index and the answers carry it.
type Record struct {
	// TS is when the message was first sent, in Unix seconds.
	TS         int64  `json:"ts"`
	ChatID     string `json:"chatId"`
	GroupName  string `json:"groupName"`
	SenderID   string `json:"senderId"`
	SenderName string `json:"senderName"`
	// Body is the text or the caption.
	Body string `json:"body"`
	// Media is empty for text, else image, video, audio, document, sticker,
	// poll, event, location, contact or MediaUnknown.
	Media  string `json:"media"`
	FromMe *bool  `json:"fromMe"`
	// MsgID is WhatsApp's bare message id. Use ID to tell records apart.
	MsgID string `json:"msgId"`

	Filename  string `json:"filename,omitempty"`
	ReplyTo   *Quote `json:"replyTo,omitempty"`
	Forwarded bool   `json:"forwarded,omitempty"`
	// Reactions is the whole set. In a record offered to a Writer, nil means
	// "not known" and an empty slice means "none".
	Reactions []Reaction `json:"reactions,omitempty"`
	Edited    bool       `json:"edited,omitempty"`
	Deleted   bool       `json:"deleted,omitempty"`
	System    bool       `json:"system,omitempty"`
	Extra

	// Pending marks a message that had not reached the phone when it made its export.
	Pending bool `json:"pending,omitempty"`
	// AsOf is where the export ends that gave a poll's votes or an edit's text, in Unix seconds.
	AsOf int64 `json:"asOf,omitempty"`
	// Written is an export's entry as it stands there. It is offered to a Writer, which
	// finds by it what earlier imports misread, and is not stored.
	Written string `json:"-"`
	// Withdrawn marks a line that is no message of its own. Readers leave it out.
	// Offered to a Writer, it only takes back what an earlier import made of the entry.
	Withdrawn bool `json:"withdrawn,omitempty"`

	// The Writer sets the remaining fields.

	// Before is the ID of the next message of the same second, if that was stored first.
	Before  string `json:"before,omitempty"`
	Rev     int    `json:"rev,omitempty"`
	Source  Source `json:"source,omitempty"`
	LocalID string `json:"localId,omitempty"`
}

// ID is unique within a group and the same in every revision of a message.
func (r Record) ID() string { return cmp.Or(r.LocalID, r.MsgID) }

// TrustedID reports whether MsgID comes from WhatsApp's own data. A sweep reads
// ids from the page's markup, which has been seen to recycle them.
func (r Record) TrustedID() bool { return r.MsgID != "" && r.Source != Sweep && r.Source != Import }

// Author is the best name for the sender. It is empty for a notice or an unknown sender.
func (r Record) Author() string {
	if r.SenderName == "" && r.Mine() {
		return "You"
	}
	return cmp.Or(r.SenderName, r.SenderID)
}

// Mine reports whether the user is known to have written the message.
func (r Record) Mine() bool { return r.FromMe != nil && *r.FromMe }

// ReactionCount is the number of people who reacted.
func (r Record) ReactionCount() int {
	total := 0
	for _, reaction := range r.Reactions {
		total += reaction.Count
	}
	return total
}

// Quote is the message that a reply answers, as far as it is known.
type Quote struct {
	MsgID      string `json:"msgId,omitempty"`
	SenderName string `json:"senderName,omitempty"`
	Body       string `json:"body,omitempty"`
}

// Reaction is an emoji and the number of people who chose it.
type Reaction struct {
	Emoji string `json:"emoji"`
	Count int    `json:"count"`
}
