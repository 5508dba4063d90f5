package whatsapp

import (
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// Between looks the window is free for the user and for other calls.
	lookEvery = 400 * time.Millisecond
	// topChats covers the pinned chats and those that a message has just lifted under them.
	topChats = 12
)

// watch repeats look until it finds something or the time is up.
func watch[R any](ctx context.Context, c *Client, timeout time.Duration, look func(*window) ([]R, error)) ([]R, error) {
	for start := time.Now(); ; {
		found, err := use(ctx, c, look)
		if err != nil || len(found) > 0 || time.Since(start) >= timeout {
			return found, err
		}
		progress.Report(ctx, "Waiting for a message", int64(time.Since(start).Seconds()), int64(timeout.Seconds()))
		if err := wait.Pause(ctx, lookEvery); err != nil {
			return nil, c.explain(err)
		}
	}
}

// AwaitAny returns the chats whose unread count has risen, and opens none.
func (c *Client) AwaitAny(ctx context.Context, timeout time.Duration) ([]Chat, error) {
	var before map[string]int
	return watch(ctx, c, timeout, func(w *window) ([]Chat, error) {
		limit := topChats
		if before == nil {
			limit = 0
		}
		rows, err := w.chatsIn(ctx, chatsPane, limit)
		now := map[string]int{}
		for _, row := range rows {
			now[row.Name] += row.Unread
		}
		if before == nil {
			before = now
		}
		risen := slices.DeleteFunc(records(rows), func(chat Chat) bool { return chat.Unread == 0 || now[chat.Name] <= before[chat.Name] })
		for name, unread := range now {
			before[name] = unread
		}
		return risen, err
	})
}

// AwaitIn returns the incoming messages of a chat that follow afterID or,
// without one, the call's start.
func (c *Client) AwaitIn(ctx context.Context, address Address, afterID string, timeout time.Duration) ([]Message, error) {
	if err := c.mayRead(address); err != nil {
		return nil, err
	}
	var vigil *vigil
	return watch(ctx, c, timeout, func(w *window) (_ []Message, err error) {
		if vigil == nil {
			if vigil, err = w.beginVigil(ctx, address, afterID); err != nil {
				return nil, err
			}
		}
		return vigil.look(ctx, w)
	})
}

// vigil is where a chat ended when the wait began.
type vigil struct {
	chat resolved
	// last is the newest message not wanted, or nil in an empty chat.
	last *jsbundle.MessageRow
	// end identifies the chat's newest row at the last look.
	end string
}

func (w *window) beginVigil(ctx context.Context, address Address, afterID string) (*vigil, error) {
	chat, err := w.open(ctx, address, false)
	if err != nil {
		return nil, err
	}
	var (
		s        *scroller
		position int
	)
	if afterID == "" {
		s, err = w.scrollerAtEnd(ctx)
	} else {
		s, position, err = w.seek(ctx, afterID)
	}
	if err != nil || len(s.rows) == 0 {
		return &vigil{chat: chat}, err
	}
	return &vigil{chat: chat, last: &s.rows[position]}, nil
}

func (v *vigil) look(ctx context.Context, w *window) ([]Message, error) {
	if news, err := v.hasNews(ctx, w); err != nil || !news {
		return nil, err
	}
	if err := w.enter(ctx, v.chat); err != nil {
		return nil, err
	}
	s, err := w.scrollerAtEnd(ctx)
	if err != nil || len(s.rows) == 0 {
		return nil, err
	}
	v.end = identity(s.rows[0])
	count, err := v.countNew(ctx, s)
	if err != nil || count == 0 {
		return nil, err
	}
	if _, count, err = s.scan(ctx, paging.Goal{Count: count}, true); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(s.messages(count), func(message Message) bool { return nullable.Value(message.Direction) != incoming }), nil
}

// hasNews takes the window from another chat only once ours has something unread.
func (v *vigil) hasNews(ctx context.Context, w *window) (bool, error) {
	view, err := w.page.Window(ctx)
	if err != nil {
		return false, err
	}
	if sameTitle(nullable.Value(view.OpenChat), v.chat.Name) && (!v.chat.namesake || v.end == "") {
		return true, nil
	}
	if v.chat.namesake && sameTitle(nullable.Value(view.OpenChat), v.chat.Name) {
		open, err := w.page.Conversation(ctx)
		if err != nil || len(open.Rows) == 0 {
			return false, err
		}
		last := open.Rows[len(open.Rows)-1]
		return last.Message == nil || identity(last) != v.end, nil
	}
	pane := paneOf(v.chat.pane == archivedPane)
	rows, err := w.chatsIn(ctx, pane, topChats)
	i := slices.IndexFunc(rows, func(row listed) bool { return row.Name == v.chat.Name && row.Unread > 0 })
	if err != nil || i < 0 {
		return false, err
	}
	if !v.chat.namesake {
		v.chat.listed = rows[i] // A contact has become a chat.
	}
	return true, w.awaitIdleUser(ctx)
}

// countNew returns how many rows follow the last unwanted one.
func (v *vigil) countNew(ctx context.Context, s *scroller) (int, error) {
	if v.last == nil {
		_, err := s.scanSince(ctx, 0, "")
		return len(s.rows), err
	}
	since := nullable.Value(v.last.Message.TS)
	if _, err := s.scanSince(ctx, since, identity(*v.last)); err != nil {
		return 0, err
	}
	if i := slices.IndexFunc(s.rows, func(row jsbundle.MessageRow) bool { return row.ID == v.last.ID }); i >= 0 && !s.recycles {
		return i, nil
	}
	if i := slices.IndexFunc(s.rows, func(row jsbundle.MessageRow) bool { return seal(row.Message) == seal(v.last.Message) }); i >= 0 {
		return i, nil
	}
	return 0, moved("the message that the wait began from has gone")
}
