package whatsapp

import (
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/finder"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// Find goes on with a search in one chat or, with the zero Address, in all that may be read. It opens nothing.
// It stops when the search holds limit hits, at its end, or after patience.
func (c *Client) Find(ctx context.Context, address Address, search *finder.Search, limit int, patience time.Duration) error {
	deadline := time.Now().Add(patience)
	_, err := lookOnly(ctx, c, address, "read_messages still works, and marks the chat read; archive_search finds what was archived.", func(v *view) (any, error) {
		// A chat may have been locked or denied since these were found.
		search.Hits = slices.DeleteFunc(search.Hits, func(hit finder.Hit) bool {
			_, visible := v.chats.ByID(hit.ChatID)
			return !visible
		})
		chats := []store.Chat{v.chat}
		if address == (Address{}) {
			chats = v.chats.Visible()
		}
		if search.Ended {
			return nil, nil
		}
		return nil, search.Run(ctx, v.page, chats, limit, deadline)
	})
	return err
}
