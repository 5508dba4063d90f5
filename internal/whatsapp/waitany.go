package whatsapp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/bookmark"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// AwaitAny returns the chats that have new messages, and opens none.
// It goes on from where a recent wait, read or send ended.
func (c *Client) AwaitAny(ctx context.Context, timeout time.Duration) ([]Chat, store.Source, error) {
	marks, err := c.bookmarks.Load()
	if err != nil {
		return nil, "", err
	}
	watch := &accountWatch{client: c, marks: marks}
	chats, source, err := await(ctx, c, timeout, watch)
	if watch.unread != nil {
		c.bookmarks.SaveUnread(watch.unread, watch.announced)
	}
	return chats, source, err
}

// accountWatch is a wait for a message in any chat.
type accountWatch struct {
	listWatch
	client *Client
	marks  bookmark.Marks
	// unread has each name's count as the agent knows it. It is nil until the first look.
	unread map[string]int
	// announced has the newest message of each chat that the store has given.
	announced map[string]string
	// current is set while no look at the rows has been missed, so that news can only be near the top.
	current bool
}

func (*accountWatch) lookAt() Address { return Address{} }

// changed returns a test for whether a chat's unread count is news, given the present count of each name.
func (a *accountWatch) changed(now map[string]int) func(name string, unread int) bool {
	if a.unread == nil {
		a.unread = a.marks.UnreadBefore(now)
	}
	return func(name string, unread int) bool { return unread > 0 && now[name] != a.unread[name] }
}

// inStore needs the events for a chat that the user has open, whose count never rises.
func (a *accountWatch) inStore(ctx context.Context, v *view, arrived []string) ([]Chat, error) {
	a.current = false
	chats, now := v.chats.Visible(), map[string]int{}
	for _, chat := range chats {
		now[chat.Name] += chat.Unread
	}
	changed := a.changed(now)
	var news []store.Chat
	announced := map[string]string{}
	for _, chat := range chats {
		heard := slices.ContainsFunc(arrived, chat.Is)
		if !heard && !changed(chat.Name, chat.Unread) {
			continue
		}
		newest, err := history.NewestStored(ctx, v.page, chat.PageIDs)
		if err != nil {
			return nil, err
		}
		// The page can count a message as unread well after an earlier call has told of it.
		if newest != nil && (heard || !a.marks.Knows(chat.Name, newest.RowID())) {
			news, announced[chat.Name] = append(news, chat), newest.RowID()
		}
	}
	records, err := v.chats.Records(ctx, news)
	if err != nil {
		return nil, err
	}
	maps.Copy(a.unread, now)
	a.announced = announced
	return records, nil
}

func (a *accountWatch) inRows(ctx context.Context, last bool) ([]Chat, error) {
	wasCurrent := a.current
	a.current = false
	return run(ctx, a.client, operation{effect: readsList}, func(w *window) ([]Chat, error) {
		may, err := a.mayLook(ctx, w, false, last)
		switch {
		case err != nil:
			return nil, err
		case may:
			return a.readList(ctx, w, wasCurrent)
		case last:
			return nil, failure.New(failure.WindowBusy, "The user is searching or has the archived chats open, so new messages could not be seen. Call again: it goes on from the last look.")
		}
		a.current = wasCurrent && time.Since(a.lastFlicker) < flickerEvery
		return nil, nil
	})
}

// readList reads the whole list or, with topOnly, as far down as there is news.
func (a *accountWatch) readList(ctx context.Context, w *window, topOnly bool) ([]Chat, error) {
	limit := 0
	if topOnly {
		limit = topChats
	}
	for ; ; limit *= 4 {
		rows, err := w.chats.Chats(ctx, false, limit)
		if err != nil {
			return nil, err
		}
		now := map[string]int{}
		for _, row := range rows {
			now[row.Name] += row.Unread
		}
		changed := a.changed(now)
		risen := slices.DeleteFunc(chatlist.Records(rows), func(chat Chat) bool { return !changed(chat.Name, chat.Unread) })
		// Chats with news stand above all others, apart from the pinned ones.
		if limit == 0 || len(rows) < limit || len(risen) <= len(rows)-topChats {
			maps.Copy(a.unread, now)
			a.current = true
			return risen, nil
		}
	}
}
