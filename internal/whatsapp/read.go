package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

// MaxScan is the most messages that one call scrolls through.
const MaxScan = 100_000

// Reading is the end of a chat, oldest first.
type Reading struct {
	Chat      string
	ChatID    *string
	Messages  []Message
	StoppedBy paging.Reason
	// MoreOnPhone is set when the device's history begins later than the chat.
	MoreOnPhone bool
	// UnstableIDs is set when the page moves ids between messages.
	UnstableIDs bool
}

// Read scrolls back from the newest message until it has count of them or,
// with beforeTS, one from that time or earlier.
func (c *Client) Read(ctx context.Context, address Address, count int, beforeTS *int64) (Reading, error) {
	return run(ctx, c, operation{effect: opensChat, chat: address}, func(w *window) (Reading, error) {
		s, err := w.history.AtEnd(ctx)
		if err != nil {
			return Reading{}, err
		}
		reason, scanned, err := s.Scan(ctx, paging.Goal{Count: count, BeforeTS: beforeTS}, true)
		if err != nil {
			return Reading{}, err
		}
		return Reading{
			Chat: w.chat.Name, ChatID: s.ChatID(), Messages: s.Messages(scanned), StoppedBy: reason,
			MoreOnPhone: reason == paging.Top && s.MoreOnPhone(), UnstableIDs: w.history.HasUnstableIDs(),
		}, nil
	})
}

// NoteShown tells the next wait in a chat that the agent has been shown a reading.
func (c *Client) NoteShown(read Reading) {
	if len(read.Messages) > 0 {
		c.bookmarks.SaveMessage(read.Chat, read.Messages[len(read.Messages)-1].ID)
	}
}
