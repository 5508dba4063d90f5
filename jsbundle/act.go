package jsbundle

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

// Control names something to point at. js/act/controls.ts says which fields each name needs.
type Control struct {
	Name    string   `json:"name"`
	Row     *ChatRow `json:"row,omitempty"`
	Message *Message `json:"message,omitempty"`
	Index   int      `json:"index"`
	Text    string   `json:"text"`
	Quoting bool     `json:"quoting"`
}

// Verdict is what became of input that the page was told to expect.
type Verdict string

// Only Blocked proves that the page did not get the input.
const (
	Unseen  Verdict = "unseen"
	Passed  Verdict = "passed"
	Blocked Verdict = "blocked"
)

// PointAt returns a hit-tested point inside a control.
func (p *Page) PointAt(ctx context.Context, control Control) (cdp.Point, error) {
	return call[cdp.Point](ctx, p.bundle, "pointAt", control)
}

// Aim is PointAt, and guards the click that follows.
func (p *Page) Aim(ctx context.Context, control Control) (cdp.Point, error) {
	return call[cdp.Point](ctx, p.bundle, "aim", control)
}

// IsPresent reports whether a control is on the page.
func (p *Page) IsPresent(ctx context.Context, control Control) (bool, error) {
	return call[bool](ctx, p.bundle, "isPresent", control)
}

// BringIntoView scrolls a control's container to it.
func (p *Page) BringIntoView(ctx context.Context, control Control) error {
	return run(ctx, p.bundle, "bringIntoView", control)
}

// TakeVerdict ends the guard on the last input.
func (p *Page) TakeVerdict(ctx context.Context) (Verdict, error) {
	return call[Verdict](ctx, p.bundle, "takeVerdict", nil)
}

// NextFrame returns once the page has drawn.
func (p *Page) NextFrame(ctx context.Context) error { return run(ctx, p.bundle, "nextFrame", nil) }

// PinChat ties later calls to the open chat, which must have this title. They
// fail with Moved once it is no longer open.
func (p *Page) PinChat(ctx context.Context, title string) error {
	return run(ctx, p.bundle, "pinChat", map[string]string{"title": title})
}

// ScrollList moves the side pane and reports it after the next frame.
func (p *Page) ScrollList(ctx context.Context, top float64) (ListView, error) {
	return call[ListView](ctx, p.bundle, "scrollList", map[string]float64{"top": top})
}

// Scrolled is the conversation after a scroll, and how far that went.
type Scrolled struct {
	View  ConversationView `json:"view"`
	Moved float64          `json:"moved"`
	// Passed is the rows that were filled at the top. Only ScrollByWayOfTop sets it.
	Passed []MessageRow `json:"passed"`
	// Lost says that the rows that ScrollByWayOfTop started from were unmounted, so that Moved is a guess.
	Lost bool `json:"lost"`
}

// ScrollConversation moves the pinned chat down by some pixels and reports it after the next frame.
func (p *Page) ScrollConversation(ctx context.Context, by float64) (Scrolled, error) {
	return call[Scrolled](ctx, p.bundle, "scrollConversation", map[string]float64{"by": by})
}

// Pinned reports the pinned chat.
func (p *Page) Pinned(ctx context.Context) (ConversationView, error) {
	return call[ConversationView](ctx, p.bundle, "readPinned", nil)
}
