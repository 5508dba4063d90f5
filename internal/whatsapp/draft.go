package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
)

// Draft is a chat's unsent text, or "".
type Draft struct{ Chat, Text string }

// ReadDraft leaves the draft as it is.
func (c *Client) ReadDraft(ctx context.Context, address Address) (Draft, error) {
	return inChat(ctx, c, address, func(w *window, chat resolved) (Draft, error) {
		view, err := w.composer(ctx)
		return Draft{chat.Name, view.Text}, err
	})
}

// ClearDraft returns the draft that it removed.
func (c *Client) ClearDraft(ctx context.Context, address Address) (Draft, error) {
	return c.replaceDraft(ctx, "clear_draft", address, "", true)
}

// SetDraft leaves text for the user to send, and returns the draft that it replaced.
func (c *Client) SetDraft(ctx context.Context, address Address, text string, clearDraft bool) (Draft, error) {
	text, err := sendable("text", text)
	if err != nil {
		return Draft{}, err
	}
	if text == "" {
		return Draft{}, errBlankText
	}
	return c.replaceDraft(ctx, "set_draft", address, text, clearDraft)
}

var errBlankText = failure.New(failure.InvalidArgument, "text is blank.")

func (c *Client) replaceDraft(ctx context.Context, action string, address Address, text string, clearDraft bool) (Draft, error) {
	if err := c.mayWrite(address); err != nil {
		return Draft{}, err
	}
	entry := audit.Entry{Action: action, Chat: address.Name, Text: text}
	previous, err := use(ctx, c, func(w *window) (Draft, error) {
		chat, err := w.open(ctx, address, true)
		if err != nil {
			return Draft{}, err
		}
		work, err := w.compose(ctx, chat)
		if err != nil {
			return Draft{}, err
		}
		defer w.tidy(ctx, "reopen the user's chat", work.handBack)
		if err = work.makeRoom(ctx, action, clearDraft); err == nil && text != "" {
			err = work.put(ctx, "", text)
		}
		if err != nil {
			return Draft{}, work.abandon(ctx, err)
		}
		return Draft{chat.Name, work.leftover.Draft}, work.keep()
	})
	entry.Removed = previous.Text
	c.recordOutcome(entry, err)
	return previous, err
}
