package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Message is a message as js/tap/describe.ts tells it. js/tap/wire.ts describes the fields.
type Message struct {
	jsbundle.TapMessage
	record.Extra
	Key        string      `json:"key"`
	Status     string      `json:"status"`
	Attachment *Attachment `json:"attachment"`
	ViewOnce   bool        `json:"viewOnce"`
	Album      string      `json:"album"`
	Groupable  bool        `json:"groupable"`

	// These are what the conversation would show. The tap leaves them empty.
	NewID        string `json:"newId"`
	Local        string `json:"local"`
	Sentence     string `json:"sentence"`
	Author       string `json:"author"`
	QuotedAuthor string `json:"quotedAuthor"`
}

// Attachment is what a message says about its file.
type Attachment struct {
	Size     int64  `json:"size"`
	SHA256   string `json:"sha256"`
	MimeType string `json:"mimeType"`
}

// Position is the place just before a message. The zero value is a chat's end.
type Position struct {
	Key string `json:"key"`
	TS  int64  `json:"ts"`
}

// Position is where the messages older than this one begin.
func (m Message) Position() Position { return Position{m.Key, m.TS} }

// RowID is the id that the message's row has. It differs from ID after a deletion.
func (m Message) RowID() string { return cmp.Or(m.NewID, m.ID) }

// Pager goes back through a chat in the page's database. It opens nothing.
type Pager struct {
	page   *jsbundle.Page
	chatID string
	at     Position
	// resumeAt is set after the message to go on from was deleted. The pager then
	// starts again from the end and skips what is newer.
	resumeAt *Position
	last     historyPage
}

type historyPage struct {
	Chat        jsbundle.TapChat `json:"chat"`
	Messages    []Message        `json:"messages"`
	Next        *Position        `json:"next"`
	End         bool             `json:"end"`
	AnchorGone  bool             `json:"anchorGone"`
	Syncing     bool             `json:"syncing"`
	MoreOnPhone bool             `json:"moreOnPhone"`
}

// NewPager touches nothing until Next.
func NewPager(page *jsbundle.Page, chatID string, from Position) *Pager {
	return &Pager{page: page, chatID: chatID, at: from}
}

// Next returns about count older messages, newest first. It may return none before Done.
// If the message to go on from was deleted, those of the same second can come a second time.
func (p *Pager) Next(ctx context.Context, count int) ([]Message, error) {
	page, err := jsbundle.CallStore[historyPage](ctx, p.page, "readHistory", map[string]any{"chatId": p.chatID, "before": p.at.Key, "count": count})
	if err != nil {
		return nil, err
	}
	messages := page.Messages
	page.Messages, p.last = nil, page
	switch {
	case page.AnchorGone:
		p.resumeAt, p.at = new(p.Position()), Position{}
	case page.Next != nil:
		p.at = *page.Next
	}
	if p.resumeAt != nil {
		first := slices.IndexFunc(messages, func(m Message) bool { return m.TS <= p.resumeAt.TS })
		if first < 0 {
			return nil, nil
		}
		messages, p.resumeAt = messages[first:], nil
	}
	return messages, nil
}

// Done reports whether this device has nothing older.
func (p *Pager) Done() bool { return p.last.End }

// Position is where a new Pager would go on.
func (p *Pager) Position() Position {
	if p.resumeAt != nil {
		return *p.resumeAt
	}
	return p.at
}

// Chat is the chat as it was at the last Next.
func (p *Pager) Chat() jsbundle.TapChat { return p.last.Chat }

// MoreOnPhone reports whether the phone has messages from before those of this device.
func (p *Pager) MoreOnPhone() bool { return p.last.MoreOnPhone }

// Syncing reports whether the phone is still sending older messages.
func (p *Pager) Syncing() bool { return p.last.Syncing }

// FindMessage takes any id that a tool has given, and returns nil if this device has no such
// message in the chat. The id of an album stands for its first picture.
func FindMessage(ctx context.Context, page *jsbundle.Page, chatID, id string) (*Message, error) {
	return jsbundle.CallStore[*Message](ctx, page, "findMessage", map[string]string{"chatId": chatID, "id": id})
}

// MessagesAfter returns about count messages that follow the one with a key, oldest first.
func MessagesAfter(ctx context.Context, page *jsbundle.Page, key string, count int) ([]Message, error) {
	return jsbundle.CallStore[[]Message](ctx, page, "readAfter", map[string]any{"key": key, "count": count})
}
