package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// OwnChatID returns the id of the user's chat with themselves. Only the store can tell it, since anybody can take the user's name.
func (c *Client) OwnChatID(ctx context.Context) (string, error) {
	return lookOnly(ctx, c, Address{}, "The chat with yourself cannot be told without it.", func(v *view) (string, error) {
		for _, chat := range v.chats.Visible() {
			if chat.Kind == store.Self {
				return chat.ID, nil
			}
		}
		return "", failure.New(failure.ChatNotFound, "There is no chat with yourself, or the chat permissions hide it. Write yourself a message in WhatsApp once.")
	})
}
