package jsbundle

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

// The shapes of js/tap/wire.ts and js/tap/listener.ts, where each field is described.

// TapChat is a chat as the page's collection knows it.
type TapChat struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Locked  bool     `json:"locked"`
	Direct  bool     `json:"direct"`
	Self    bool     `json:"self"`
	Aliases []string `json:"aliases"`
}

// TapMessage is a message as it stands now.
type TapMessage struct {
	ID         string `json:"id"`
	TS         int64  `json:"ts"`
	FromMe     bool   `json:"fromMe"`
	Live       bool   `json:"live"`
	SenderID   string `json:"senderId"`
	SenderName string `json:"senderName"`
	Body       string `json:"body"`
	Media      string `json:"media"`
	Filename   string `json:"filename"`
	ReplyTo    *struct {
		MsgID      string `json:"msgId"`
		SenderName string `json:"senderName"`
		Body       string `json:"body"`
	} `json:"replyTo"`
	Reactions []struct {
		Emoji string `json:"emoji"`
		Count int    `json:"count"`
	} `json:"reactions"`
	ReactionsPending bool `json:"reactionsPending"`
	Forwarded        bool `json:"forwarded"`
	Edited           bool `json:"edited"`
	Deleted          bool `json:"deleted"`
	System           bool `json:"system"`
}

// TapHolding is the newest messages of a chat that the page has in memory, with none missing between them.
type TapHolding struct {
	Chat      TapChat  `json:"chat"`
	Latest    int64    `json:"latest"`
	Oldest    int64    `json:"oldest"`
	OldestIDs []string `json:"oldestIds"`
	Whole     bool     `json:"whole"`
	PageID    string   `json:"pageId"`
	IDs       []string `json:"ids"`
}

// TapMessages is one chat's part of a batch.
type TapMessages struct {
	Chat     TapChat      `json:"chat"`
	Messages []TapMessage `json:"messages"`
}

// TapBatch is the head of the page's queue.
type TapBatch struct {
	Chats      []TapMessages `json:"chats"`
	Locks      []TapChat     `json:"locks"`
	More       bool          `json:"more"`
	Unreadable []struct {
		Why  string `json:"why"`
		Live bool   `json:"live"`
	} `json:"unreadable"`
	Warnings []string `json:"warnings"`
	Ended    string   `json:"ended"`
	Outdated string   `json:"outdated"`

	Appeared   []TapHolding `json:"appeared"`
	Delivering bool         `json:"delivering"`
}

// TapSettings say what the listener reports and when it gives up.
type TapSettings struct {
	Direct    bool  `json:"direct"`
	Since     int64 `json:"since"`
	Capacity  int   `json:"capacity"`
	AbandonMs int64 `json:"abandonMs"`
}

// TapRequest asks for a batch, and acknowledges the one before but for the chats in Again.
type TapRequest struct {
	Again []string `json:"again"`
	Limit int      `json:"limit"`
	Audit bool     `json:"audit"`
}

// CollectionSize is what the page's collections hold.
type CollectionSize struct {
	Chats    int `json:"chats"`
	Messages int `json:"messages"`
}

// Tap calls js/entries/tap.ts in the main world. Its calls fail as Absent while
// the page has no collection, as Outdated when that has changed, and as Moved
// after a reload.
type Tap struct{ bundle *bundle }

// NewTap touches nothing until its first call.
func NewTap(session cdp.Session, scripts *Scripts) *Tap {
	return &Tap{&bundle{session: session, scripts: scripts, entry: "tap", world: cdp.MainWorld}}
}

// Check looks at the collection's shape, and adds no listener.
func (t *Tap) Check(ctx context.Context) (CollectionSize, error) {
	return call[CollectionSize](ctx, t.bundle, "check", nil)
}

// Start queues all that the page holds, and listens for more.
func (t *Tap) Start(ctx context.Context, settings TapSettings) ([]TapHolding, error) {
	return call[[]TapHolding](ctx, t.bundle, "start", settings)
}

// Wait returns when there is something to take. Give it a deadline of a few seconds.
func (t *Tap) Wait(ctx context.Context) error { return run(ctx, t.bundle, "wait", nil) }

// Take returns the next batch.
func (t *Tap) Take(ctx context.Context, request TapRequest) (TapBatch, error) {
	return TakeAs[TapBatch](ctx, t, request)
}

// TakeAs is Take into a type that knows more of a message's fields.
func TakeAs[B any](ctx context.Context, t *Tap, request TapRequest) (B, error) {
	return call[B](ctx, t.bundle, "take", request)
}

// Stop takes the listener out of the page.
func (t *Tap) Stop(ctx context.Context) error { return run(ctx, t.bundle, "stop", nil) }
