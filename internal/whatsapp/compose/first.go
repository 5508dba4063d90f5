package compose

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// capIfFirst puts a first message to a number under the cap for those. That goes by what the
// chat holds, since an earlier draft or a failed send may have made it.
func (c *composition) capIfFirst(ctx context.Context, message Outgoing) error {
	_, askedByNumber := chatname.ID(message.To.Name)
	_, shownByNumber := chatname.Number(c.chat.Name)
	if stored := c.chat.Stored; (!askedByNumber && !shownByNumber) || (stored != nil && stored.Kind != store.Direct) {
		return nil
	}
	end, err := c.parts.History.AtEnd(ctx)
	if err != nil || slices.ContainsFunc(end.Rows(), func(row jsbundle.MessageRow) bool { return row.Message.Direction != nil }) {
		return err
	}
	c.parts.Limiter = c.parts.Limiter.ForNewChat()
	return c.parts.Limiter.Check(ctx, c.chat.Name, "")
}
