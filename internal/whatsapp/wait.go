package whatsapp

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// listenFor is the time between looks at the store without an event. They find what a reload or a renamed event has hidden.
	listenFor = 2 * time.Second
	// settleTime follows an event, so that messages which come together are returned together.
	settleTime = 100 * time.Millisecond
	// Between looks at the rows, the window is free for the user and for other calls.
	lookEvery = 400 * time.Millisecond
	// flickerEvery is the pause between looks that the user can see, because they move the list.
	flickerEvery = 5 * time.Second
	// topChats covers the pinned chats and those that a message has just lifted under them.
	topChats = 8
)

// watcher has both ways of looking for news.
type watcher[R any] interface {
	// lookAt is the chat that the next look is about, if any.
	lookAt() Address
	// inStore is given the page's ids of the chats that have announced a message since the last look.
	inStore(ctx context.Context, v *view, arrived []string) ([]R, error)
	// inRows is told which look is the last.
	inRows(ctx context.Context, last bool) ([]R, error)
}

// await looks until it finds something or the time is up. A reload or a busy user does
// not end the wait, but a last look that fails is no timeout.
func await[R any](ctx context.Context, c *Client, timeout time.Duration, watch watcher[R]) ([]R, store.Source, error) {
	var (
		page *jsbundle.Page
		mark int64
	)
	inStore := func(v *view) ([]R, error) {
		arrivals, err := store.TakeArrivals(ctx, v.page, mark)
		if err != nil {
			return nil, err
		}
		found, err := watch.inStore(ctx, v, arrivals.ChatIDs)
		if err == nil {
			page, mark = v.page, arrivals.Mark
		}
		return found, err
	}
	for start, seen := time.Now(), false; ; page = nil {
		last := time.Since(start) >= timeout
		found, source, err := lookOr(ctx, c, watch.lookAt(), inStore, func() ([]R, error) { return watch.inRows(ctx, last) })
		if last || len(found) > 0 || (err != nil && !isPassing(err, seen)) {
			return found, source, err
		}
		seen = seen || err == nil
		progress.Report(ctx, "Waiting for a message", int64(time.Since(start).Seconds()), int64(timeout.Seconds()))
		if err := pause(ctx, page, mark, timeout-time.Since(start)); err != nil {
			return nil, source, c.browser.Explain(err)
		}
	}
}

// isPassing reports whether a later look may succeed. A page that was seen logged in is only reloading.
func isPassing(err error, seen bool) bool {
	key := failure.KeyOf(err)
	return key == failure.Interrupted || key == failure.CDPError || key == failure.WindowBusy || (seen && key == failure.NotLoggedIn)
}

// pause waits for the next look. page is nil unless the last one was at the store, and succeeded.
func pause(ctx context.Context, page *jsbundle.Page, mark int64, left time.Duration) error {
	if page == nil {
		return wait.Pause(ctx, lookEvery)
	}
	arrived, err := store.AwaitArrival(ctx, page, mark, min(listenFor, left))
	switch {
	case err != nil:
		// The next look meets the same trouble, and judges it.
		return wait.Pause(ctx, lookEvery)
	case arrived:
		return wait.Pause(ctx, settleTime)
	}
	return nil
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
