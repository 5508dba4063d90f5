package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// LockedNames returns the titles of the chats under Chat Lock. It serves only to hide them, and must never reach an agent.
func (c *Client) LockedNames(ctx context.Context) (names []string, err error) {
	err = c.Inspect(ctx, func(_ cdp.Session, page *jsbundle.Page) error {
		summary, err := store.Summarize(ctx, page)
		names = summary.LockedNames
		return err
	})
	return names, err
}
