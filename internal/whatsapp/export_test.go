package whatsapp

import "context"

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
