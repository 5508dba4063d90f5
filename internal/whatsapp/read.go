package whatsapp

import (
	"context"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// MaxScan is the most messages that one call goes through.
const MaxScan = 100_000

// Reading is the end of a chat, oldest first.
type Reading struct {
	Chat   string
	ChatID *string
	// Aliases are the chat's ids, where the store serves.
	Aliases   []string
	Source    store.Source
	Messages  []Message
	StoppedBy paging.Reason
	// MoreOnPhone is set when the device's history begins later than the chat.
	MoreOnPhone bool
	// UnstableIDs is set when the page moves ids between messages.
	UnstableIDs bool
}

// Read opens a chat, which marks it read. It goes back from the newest message until
// it has count of them or, with beforeTS, one from that time or earlier.
func (c *Client) Read(ctx context.Context, address Address, count int, beforeTS *int64) (Reading, error) {
	goal := paging.Goal{Count: count, BeforeTS: beforeTS}
	return run(ctx, c, operation{effect: opensChat, chat: address}, func(w *window) (Reading, error) {
		if w.chat.Stored != nil {
			read, err := w.readStore(ctx, goal)
			why, changed := store.NotUnderstood(err)
			if !changed {
				return read, err
			}
			slog.Debug("the rows serve", "why", why)
		}
		return w.readRows(ctx, goal)
	})
}

func (w *window) readStore(ctx context.Context, goal paging.Goal) (Reading, error) {
	chat := history.NewStoredChat(w.session.Page, w.chat.Stored.PageIDs, goal.Count)
	reason, scanned, err := chat.Scan(ctx, goal)
	if err != nil {
		return Reading{}, err
	}
	// Only the older markup shows a chat's id, as a part of each row's.
	view, err := w.session.Page.Window(ctx)
	return Reading{
		Chat: w.chat.Name, ChatID: &w.chat.Stored.ID, Aliases: w.chat.Stored.Aliases, Source: store.FromStore, Messages: chat.Messages(scanned, view.ChatID != nil),
		StoppedBy: reason, MoreOnPhone: reason == paging.Top && chat.MoreOnPhone(),
	}, err
}

func (w *window) readRows(ctx context.Context, goal paging.Goal) (Reading, error) {
	s, err := w.history.AtEnd(ctx)
	if err != nil {
		return Reading{}, err
	}
	reason, scanned, err := s.Scan(ctx, goal, true)
	if err != nil {
		return Reading{}, err
	}
	return Reading{
		Chat: w.chat.Name, ChatID: s.ChatID(), Source: store.FromRows, Messages: s.Messages(scanned), StoppedBy: reason,
		MoreOnPhone: reason == paging.Top && s.MoreOnPhone(), UnstableIDs: w.history.HasUnstableIDs(),
	}, nil
}

// NoteShown tells the next wait in a chat that the agent has been shown a reading.
func (c *Client) NoteShown(read Reading) {
	if len(read.Messages) == 0 {
		return
	}
	last := read.Messages[len(read.Messages)-1]
	if len(last.Pictures) > 0 {
		last.ID = last.Pictures[len(last.Pictures)-1]
	}
	c.bookmarks.SaveMessage(read.Chat, last.ID, 0)
}
