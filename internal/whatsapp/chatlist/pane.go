package chatlist

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The kinds of jsbundle.ListView.
const (
	chatsPane    = "chats"
	searchPane   = "search"
	archivedPane = "archived"
)

// pane is what an operation knows about the side pane.
type pane struct {
	// found is the pane as the user had left it, and nil until it has been looked at.
	found *jsbundle.ListView
	// changed is set once the operation has left that pane, search or filter.
	changed bool
	// query is the last text that we put into the search box.
	query string
	// scrolledAt is when the list last moved.
	scrolledAt time.Time
}

func (l *List) list(ctx context.Context) (jsbundle.ListView, error) {
	view, err := session.RetryWhileAbsent(ctx, l.session.PageWait(), func() (jsbundle.ListView, error) { return l.session.Page.List(ctx) })
	if err == nil && l.pane.found == nil {
		l.pane.found = &view
	}
	return view, err
}

func (l *List) awaitList(ctx context.Context, what string, done func(jsbundle.ListView) bool) (view jsbundle.ListView, err error) {
	err = wait.Until(ctx, l.session.PageWait(), what, func() (bool, error) {
		view, err = l.list(ctx)
		return err == nil && done(view), err
	})
	return view, err
}

// isPlain reports whether the pane shows all chats that are not archived.
func isPlain(view jsbundle.ListView) bool {
	return view.Kind == chatsPane && view.Query == "" && view.Filter == 0
}

func (l *List) show(ctx context.Context, pane string) (jsbundle.ListView, error) {
	if pane == archivedPane {
		return l.showArchived(ctx)
	}
	return l.showChats(ctx)
}

// showChats leaves any drawer, search or filter, all of which hide chats.
func (l *List) showChats(ctx context.Context) (jsbundle.ListView, error) {
	view, err := l.list(ctx)
	l.pane.changed = l.pane.changed || (err == nil && !isPlain(view))
	if err == nil && view.Kind == archivedPane {
		view, err = l.clickForList(ctx, control.LeaveArchived, func(v jsbundle.ListView) bool { return v.Kind != archivedPane })
	}
	if err == nil && (view.Query != "" || view.Kind == searchPane) {
		view, err = l.leaveSearch(ctx, view)
	}
	if err == nil && view.Filter != 0 {
		view, err = l.chooseFilter(ctx, 0)
	}
	return view, err
}

func (l *List) chooseFilter(ctx context.Context, filter int) (jsbundle.ListView, error) {
	return l.clickForList(ctx, control.FilterTab.At(filter), func(v jsbundle.ListView) bool { return v.Filter == filter })
}

// clickForList clicks a control that changes the pane, and returns the list once done accepts it.
func (l *List) clickForList(ctx context.Context, target control.Control, done func(jsbundle.ListView) bool) (jsbundle.ListView, error) {
	if err := l.letListRest(ctx); err != nil {
		return jsbundle.ListView{}, err
	}
	if err := l.session.Click(ctx, target); err != nil {
		return jsbundle.ListView{}, err
	}
	if _, err := l.awaitList(ctx, "the side pane to change", done); err != nil {
		return jsbundle.ListView{}, err
	}
	l.pane.scrolledAt = time.Now()
	if err := l.session.Page.NextFrame(ctx); err != nil {
		return jsbundle.ListView{}, err
	}
	return l.list(ctx)
}

// restorePane brings back the filter, the search, the drawer and the place in the list that the user had.
func (l *List) restorePane(ctx context.Context) error {
	found := l.pane.found
	if found == nil || (!l.pane.changed && l.pane.scrolledAt.IsZero()) {
		return nil
	}
	view, err := l.list(ctx)
	if err == nil && l.pane.changed {
		view, err = l.showChats(ctx)
		if err == nil && found.Kind == archivedPane {
			view, err = l.showArchived(ctx)
		} else if err == nil && found.Filter != 0 {
			view, err = l.chooseFilter(ctx, found.Filter)
		}
		if err == nil && found.Kind != archivedPane && found.Query != "" {
			return l.session.Editor(jsbundle.Search).Fill(ctx, found.Query)
		}
	}
	if err == nil && view.Kind == found.Kind {
		_, err = l.scrollList(ctx, view, found.Scroll.Top)
	}
	return err
}
