package whatsapp

import (
	"context"
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

// MarkUnread gives a chat the unread dot without opening it, and returns its
// row. Read receipts already sent stay sent.
func (c *Client) MarkUnread(ctx context.Context, address Address) (marked Chat, err error) {
	defer func() { c.recordOutcome(audit.Entry{Action: "mark_unread", Chat: address.Name}, err) }()
	if err := c.mayRead(address); err != nil {
		return Chat{}, err
	}
	return use(ctx, c, func(w *window) (Chat, error) {
		chat, err := w.resolve(ctx, address, true)
		if err != nil || chat.Unread > 0 {
			return chat.record(), err
		}
		view, err := w.page.Window(ctx)
		// An open chat would be marked read again.
		if err == nil && sameTitle(nullable.Value(view.OpenChat), chat.Name) {
			err = w.closeChat(ctx)
		}
		if err != nil {
			return Chat{}, err
		}
		err = wait.Until(ctx, w.pageWait(), "the chat list to stand still", func() (bool, error) {
			err := w.pressRow(ctx, chat, w.conn.RightClick)
			if errors.Is(err, errRowMoved) {
				return false, nil
			}
			return true, err
		})
		if err == nil {
			err = w.clickItem(ctx, "markUnreadItem")
		}
		if err != nil {
			return Chat{}, err
		}
		err = wait.Until(ctx, w.pageWait(), "the unread mark", func() (bool, error) {
			row, err := w.findRow(ctx, chat)
			chat.ChatRow = row.ChatRow
			return chat.Unread > 0, err
		})
		return chat.record(), err
	})
}
