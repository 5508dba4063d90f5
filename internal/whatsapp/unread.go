package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
)

// MarkUnread gives a chat the unread dot without opening it, and returns its
// row. Read receipts already sent stay sent.
func (c *Client) MarkUnread(ctx context.Context, address Address) (Chat, error) {
	op := operation{effect: editsRow, chat: address, entry: audit.Entry{Action: "mark_unread"}}
	return run(ctx, c, op, func(w *window) (marked Chat, err error) {
		if marked = w.chat.Record(); marked.Unread > 0 {
			return marked, nil
		}
		if err = w.closeIfOpen(ctx); err == nil {
			err = w.chats.OpenMenu(ctx, w.chat)
		}
		if err == nil {
			err = w.session.ClickItem(ctx, control.MarkUnreadItem)
		}
		if err != nil {
			return Chat{}, err
		}
		err = wait.Until(ctx, w.session.PageWait(), "the unread mark", func() (bool, error) {
			marked, err = w.chats.Reread(ctx, w.chat)
			return marked.Unread > 0, err
		})
		return marked, err
	})
}

// closeIfOpen comes before marking a chat unread, because an open chat would be marked read again.
func (w *window) closeIfOpen(ctx context.Context) error {
	open, err := w.chats.IsOpen(ctx, w.chat)
	if err == nil && open {
		err = w.chats.Close(ctx)
		w.chats.KeepClosed()
	}
	return err
}
