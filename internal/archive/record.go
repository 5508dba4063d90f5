package archive

import (
	"cmp"
)

// Source says how a line came into the archive. Other programs' lines have none.
type Source string

// The sources, best informed first.
const (
	SourceTap    Source = "tap"
	SourceSweep  Source = "sweep"
	SourceImport Source = "import"
)

// MediaUnknown is an attachment whose kind the source does not tell.
const MediaUnknown = "unknown"

// Record is one message. Text that is not known is empty here and null in JSON.
type Record struct {
	// TS is when the message was first sent, in Unix seconds.
	TS         int64
	ChatID     string
	GroupName  string
	SenderID   string
	SenderName string
	// Body is the text or the caption.
	Body string
	// Media is empty for text, else image, video, audio, document, sticker,
	// poll, location, contact or MediaUnknown.
	Media  string
	FromMe *bool
	// MsgID is WhatsApp's bare message id. Use ID to tell records apart.
	MsgID string

	Filename  string
	ReplyTo   *Quote
	Forwarded bool
	// Reactions is the whole set. Offered to a Writer, nil means "not known"
	// and an empty slice means "none".
	Reactions []Reaction
	Edited    bool
	Deleted   bool
	System    bool

	// The Writer sets the rest.
	Rev     int
	Source  Source
	LocalID string
}

// ID is unique within a group and the same in every revision of a message.
func (r Record) ID() string { return cmp.Or(r.LocalID, r.MsgID) }

// Author is the best name for the sender: empty for a notice or when unknown.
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
