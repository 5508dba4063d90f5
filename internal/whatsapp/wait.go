package whatsapp

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
)

const (
	// Between looks the window is free for the user and for other calls.
	lookEvery = 400 * time.Millisecond
	// flickerEvery is the pause between looks that the user can see, because they move the list.
	flickerEvery = 5 * time.Second
	// topChats covers the pinned chats and those that a message has just lifted under them.
	topChats = 8
)

// poll repeats look until it finds something or the time is up, and tells it which look is the last.
// A reload or a busy user does not end the wait, but a last look that fails is no timeout.
func poll[R any](ctx context.Context, c *Client, timeout time.Duration, look func(last bool) ([]R, error)) ([]R, error) {
	for start, seen := time.Now(), false; ; {
		last := time.Since(start) >= timeout
		found, err := look(last)
		key := failure.KeyOf(err)
		passing := key == failure.Interrupted || key == failure.CDPError || key == failure.WindowBusy || (seen && key == failure.NotLoggedIn)
		if last || len(found) > 0 || (err != nil && !passing) {
			return found, err
		}
		seen = seen || err == nil
		progress.Report(ctx, "Waiting for a message", int64(time.Since(start).Seconds()), int64(timeout.Seconds()))
		if err := wait.Pause(ctx, lookEvery); err != nil {
			return nil, c.browser.Explain(err)
		}
	}
}

// listWatch reads the top of the chat list again and again, without getting in the user's way.
type listWatch struct{ lastFlicker time.Time }

// mayLook reports whether the list can be read now. A look that is needed may flicker.
func (l *listWatch) mayLook(ctx context.Context, w *window, archived, needed bool) (bool, error) {
	cost, err := w.chats.CostOfLook(ctx)
	if err != nil || cost == chatlist.Interrupts {
		return false, err
	}
	if cost == chatlist.Flickers || archived {
		if !needed && time.Since(l.lastFlicker) < flickerEvery {
			return false, nil
		}
		l.lastFlicker = time.Now()
	}
	return true, nil
}

// AwaitAny returns the chats that have new unread messages, and opens none.
// It goes on from where a recent wait, read or send ended.
func (c *Client) AwaitAny(ctx context.Context, timeout time.Duration) ([]Chat, error) {
	marks, err := c.bookmarks.Load()
	if err != nil {
		return nil, err
	}
	var (
		watch  listWatch
		unread map[string]int
		// current is set while no look has been missed, so that news can only be near the top.
		current bool
	)
	chats, err := poll(ctx, c, timeout, func(last bool) ([]Chat, error) {
		wasCurrent := current
		current = false
		return run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
			if may, err := watch.mayLook(ctx, w, false, last); !may {
				if current = wasCurrent && time.Since(watch.lastFlicker) < flickerEvery; last && err == nil {
					err = failure.New(failure.WindowBusy, "The user is searching or has the archived chats open, so new messages could not be seen. Call again: it goes on from the last look.")
				}
				return nil, err
			}
			var risen []Chat
			for limit := topChats; ; limit *= 4 {
				if !wasCurrent {
					limit = 0
				}
				rows, err := w.chats.Chats(ctx, false, limit)
				if err != nil {
					return nil, err
				}
				now := map[string]int{}
				for _, row := range rows {
					now[row.Name] += row.Unread
				}
				if unread == nil {
					unread = marks.UnreadBefore(now)
				}
				risen = slices.DeleteFunc(chatlist.Records(rows), func(chat Chat) bool { return chat.Unread == 0 || now[chat.Name] == unread[chat.Name] })
				// Chats with news stand above all others, apart from the pinned ones.
				if limit == 0 || len(rows) < limit || len(risen) <= len(rows)-topChats {
					maps.Copy(unread, now)
					break
				}
			}
			current = true
			return risen, nil
		})
	})
	if unread != nil {
		c.bookmarks.SaveUnread(unread)
	}
	return chats, err
}
