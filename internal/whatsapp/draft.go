package whatsapp

import (
	"cmp"
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
)

// Draft is a chat's unsent text, or "".
type Draft struct{ Chat, Text string }

// ReadDraft leaves the draft as it is.
func (c *Client) ReadDraft(ctx context.Context, address Address) (Draft, error) {
	return run(ctx, c, operation{effect: opensChat, chat: address}, func(w *window) (Draft, error) {
		view, err := w.composer.View(ctx)
		return Draft{w.chat.Name, view.Shown}, err
	})
}

// ClearDraft returns the draft that it removed.
func (c *Client) ClearDraft(ctx context.Context, address Address) (Draft, error) {
	return c.replaceDraft(ctx, "clear_draft", address, "", true)
}

// SetDraft leaves text for the user to send, and returns the draft that it replaced.
func (c *Client) SetDraft(ctx context.Context, address Address, text string, clearDraft bool) (Draft, error) {
	text, err := compose.Sendable(text)
	if err != nil || text == "" {
		return Draft{}, cmp.Or(err, errBlankText)
	}
	return c.replaceDraft(ctx, "set_draft", address, text, clearDraft)
}

func (c *Client) replaceDraft(ctx context.Context, action string, address Address, text string, clearDraft bool) (Draft, error) {
	op := operation{effect: editsChat, chat: address, startsChat: text != "", entry: audit.Entry{Action: action, Text: text}}
	return run(ctx, c, op, func(w *window) (_ Draft, err error) {
		w.entry.Removed, err = w.composer.SetDraft(ctx, w.chat, *w.entry, text, clearDraft)
		return Draft{w.chat.Name, w.entry.Removed}, err
	})
}
