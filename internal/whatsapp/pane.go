package whatsapp

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The kinds of jsbundle.ListView.
const (
	chatsPane    = "chats"
	searchPane   = "search"
	archivedPane = "archived"
)

// pane is what an operation has to put back.
type pane struct {
	changed bool
	// filter is the tab that the user had left on.
	filter int
	// scrolledAt is when the list last moved.
	scrolledAt time.Time
}

func (w *window) list(ctx context.Context) (jsbundle.ListView, error) {
	return patiently(ctx, w.pageWait(), func() (jsbundle.ListView, error) { return w.page.List(ctx) })
}

func (w *window) awaitList(ctx context.Context, what string, done func(jsbundle.ListView) bool) (view jsbundle.ListView, err error) {
	err = wait.Until(ctx, w.pageWait(), what, func() (bool, error) {
		view, err = w.list(ctx)
		return err == nil && done(view), err
	})
	return view, err
}

// showChats leaves any drawer, search or filter, all of which hide chats.
func (w *window) showChats(ctx context.Context) (jsbundle.ListView, error) {
	view, err := w.list(ctx)
	if err == nil && view.Kind == archivedPane {
		view, err = w.clickForList(ctx, control("leaveArchived"), func(v jsbundle.ListView) bool { return v.Kind != archivedPane })
	}
	if err == nil && (view.Query != "" || view.Kind == searchPane) {
		if err = w.erase(ctx, jsbundle.Search, view.Query); err == nil {
			view, err = w.awaitList(ctx, "the search to end", func(v jsbundle.ListView) bool { return v.Kind == chatsPane })
		}
	}
	if err == nil && view.Filter != 0 {
		w.pane.changed, w.pane.filter = true, view.Filter
		view, err = w.chooseFilter(ctx, 0)
	}
	return view, err
}

func (w *window) chooseFilter(ctx context.Context, filter int) (jsbundle.ListView, error) {
	return w.clickForList(ctx, jsbundle.Control{Name: "filterTab", Index: filter}, func(v jsbundle.ListView) bool { return v.Filter == filter })
}

func (w *window) clickForList(ctx context.Context, target jsbundle.Control, done func(jsbundle.ListView) bool) (jsbundle.ListView, error) {
	if err := w.letListRest(ctx); err != nil {
		return jsbundle.ListView{}, err
	}
	if err := w.click(ctx, target); err != nil {
		return jsbundle.ListView{}, err
	}
	if _, err := w.awaitList(ctx, "the side pane to change", done); err != nil {
		return jsbundle.ListView{}, err
	}
	w.pane.scrolledAt = time.Now()
	if err := w.page.NextFrame(ctx); err != nil {
		return jsbundle.ListView{}, err
	}
	return w.list(ctx)
}

// showArchived opens the drawer. An account without one gets an empty list.
func (w *window) showArchived(ctx context.Context) (jsbundle.ListView, error) {
	view, err := w.list(ctx)
	if err != nil || view.Kind == archivedPane {
		return view, err
	}
	if view, err = w.showChats(ctx); err != nil || !view.HasArchived {
		return jsbundle.ListView{Kind: archivedPane}, err
	}
	if _, err := w.scrollList(ctx, view, 0); err != nil {
		return view, err
	}
	w.pane.changed = true
	return w.clickForList(ctx, control("archived"), func(v jsbundle.ListView) bool { return v.Kind == archivedPane })
}

// searchSettle is how long results must stand still: sections arrive one by one.
const searchSettle = 250 * time.Millisecond

func (w *window) showSearch(ctx context.Context, query string) (jsbundle.ListView, error) {
	if view, err := w.showChats(ctx); err != nil {
		return view, err
	}
	w.pane.changed = true
	if err := w.fill(ctx, jsbundle.Search, query); err != nil {
		return jsbundle.ListView{}, err
	}
	var (
		last  jsbundle.ListView
		since time.Time
	)
	return w.awaitList(ctx, "the search results", func(view jsbundle.ListView) bool {
		if view.Kind != searchPane || view.Searching || last.Kind != searchPane || last.Searching || view.Extent != last.Extent {
			since = time.Now()
		}
		last = view
		return time.Since(since) >= searchSettle
	})
}

func (w *window) restorePane(ctx context.Context) error {
	if !w.pane.changed {
		return nil
	}
	_, err := w.showChats(ctx)
	if err == nil && w.pane.filter != 0 {
		_, err = w.chooseFilter(ctx, w.pane.filter)
	}
	w.pane.changed, w.pane.filter = false, 0
	return err
}
