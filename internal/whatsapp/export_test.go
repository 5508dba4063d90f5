package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// ChosenSource is the source that should serve while the page is in order.
func (c *Client) ChosenSource() store.Source {
	if c.config.Source == config.SourceRows {
		return store.FromRows
	}
	return store.FromStore
}

// Short forms, for tests that do not ask which source served.

func (c *Client) ListChats(ctx context.Context, limit int, archived bool) ([]Chat, error) {
	chats, _, err := c.Chats(ctx, ChatQuery{Limit: limit, Archived: archived})
	return chats, err
}

func (c *Client) Unread(ctx context.Context, archived bool) ([]Chat, error) {
	chats, _, err := c.Chats(ctx, ChatQuery{Unread: true, Archived: archived})
	return chats, err
}

func (c *Client) Search(ctx context.Context, query string) ([]Chat, error) {
	chats, _, err := c.SearchChats(ctx, query)
	return chats, err
}
