package whatsapp

import (
	"cmp"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
)

// ListChats returns the first chats of the list or of the archived drawer.
func (c *Client) ListChats(ctx context.Context, limit int, archived bool) ([]Chat, error) {
	return run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
		rows, err := w.chats.Chats(ctx, archived, limit)
		return chatlist.Records(rows)[:min(limit, len(rows))], err
	})
}

// Unread returns every chat with unread messages, and opens none.
func (c *Client) Unread(ctx context.Context, archived bool) ([]Chat, error) {
	return run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
		rows, err := w.chats.Chats(ctx, archived, 0)
		return slices.DeleteFunc(chatlist.Records(rows), func(chat Chat) bool { return chat.Unread == 0 }), err
	})
}

// Search returns the chats and contacts that WhatsApp's search box finds.
func (c *Client) Search(ctx context.Context, query string) ([]Chat, error) {
	return run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
		rows, err := w.chats.Search(ctx, query)
		return chatlist.Records(rows), err
	})
}

// ChatNames returns the title of every chat, hidden ones too. It serves only to
// check the user's own rules, and must never reach an agent.
func (c *Client) ChatNames(ctx context.Context) ([]string, error) {
	return run(ctx, c, operation{effect: readsList}, func(w *window) ([]string, error) {
		if cost, err := w.chats.CostOfLook(ctx); err != nil || cost == chatlist.Interrupts {
			return nil, cmp.Or(err, session.Moved("the user is searching or has the archived chats open"))
		}
		return w.chats.AllNames(ctx)
	})
}
