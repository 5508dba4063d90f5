package chatlist

import (
	"context"
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// showArchived opens the drawer of archived chats. An account without any gets an empty list.
func (l *List) showArchived(ctx context.Context) (jsbundle.ListView, error) {
	// A drawer that is open already is closed first, because others, such as Channels, look the same.
	view, err := l.showChats(ctx)
	if err != nil {
		return view, err
	}
	entry, found := control.Archived, true
	if view.HasArchived {
		_, err = l.scrollList(ctx, view, 0)
	} else {
		entry = control.ArchivedItem
		found, err = l.findArchivedInMenu(ctx)
	}
	if err != nil || !found {
		return jsbundle.ListView{Kind: archivedPane}, err
	}
	l.pane.changed = true
	view, err = l.clickForList(ctx, entry, func(v jsbundle.ListView) bool { return v.Kind == archivedPane })
	if err != nil {
		session.CleanUp(ctx, "close the menu", l.session.CloseMenu)
	}
	return view, err
}

// findArchivedInMenu leaves the list's menu open if it has the item. Without a row
// above the list, either no chat is archived or "Keep chats archived" is off.
func (l *List) findArchivedInMenu(ctx context.Context) (found bool, _ error) {
	summary, err := store.Summarize(ctx, l.session.Page)
	if err != nil || (summary.HasArchived != nil && !*summary.HasArchived) {
		return false, err
	}
	if err = l.session.CloseMenu(ctx); err == nil {
		err = l.session.Click(ctx, control.ListMenu)
	}
	if err == nil {
		err = l.session.AwaitControl(ctx, l.session.PageWait(), control.Menu, true)
	}
	if err == nil {
		found, err = l.session.Has(ctx, control.ArchivedItem)
	}
	if found {
		return true, err
	}
	if err == nil && nullable.Value(summary.HasArchived) {
		err = session.ErrOutdated("some chats are archived, but neither chatlist.folder nor chatlist.header in js/selectors/chatlist.ts leads to them")
	}
	return false, errors.Join(err, l.session.CloseMenu(context.WithoutCancel(ctx)))
}
