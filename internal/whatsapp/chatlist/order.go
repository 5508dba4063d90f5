package chatlist

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The store has the chats in the list's order. That says where to scroll for a
// row, and which of several rows that look alike is whose.

// findByOrder scrolls to a stored chat's row. It returns nil if the orders differ and a scan can find the row by its title.
func (l *List) findByOrder(ctx context.Context, chat Target, view jsbundle.ListView) (*jsbundle.ChatRow, jsbundle.ListView, error) {
	order, err := l.orderAround(ctx, chat)
	for try := 0; err == nil && try < maxRescans; try++ {
		// The order must have been the same before and after the rows were read.
		before := order
		if view, err = l.list(ctx); err == nil {
			order, err = l.orderAround(ctx, chat)
		}
		if err != nil {
			break
		}
		wanted := slices.IndexFunc(order, func(other store.Chat) bool { return other.ID == chat.Stored.ID })
		first, aligned := align(view, order)
		switch {
		case wanted < 0:
			return nil, view, errRowMoved
		case !aligned || !slices.EqualFunc(before, order, func(a, b store.Chat) bool { return a.ID == b.ID }):
			err = wait.Pause(ctx, slideTime)
		case wanted >= first && wanted < first+len(view.Rows):
			return &view.Rows[wanted-first], view, nil
		default:
			offset := view.Rows[0].Offset + float64(wanted-first)*view.Extent/float64(len(order))
			view, err = l.scrollList(ctx, view, offset-view.Scroll.Viewport/4)
		}
	}
	if err == nil && chat.Namesake {
		err = session.Moved("the chat's row could not be told from that of a namesake")
	}
	return nil, view, err
}

// orderAround returns the chats in the same pane as chat, hidden ones too.
func (l *List) orderAround(ctx context.Context, chat Target) ([]store.Chat, error) {
	all, err := store.Chats(ctx, l.session.Page)
	return where(all, func(other store.Chat) bool { return other.Listed && other.Archived == chat.Stored.Archived }), err
}

// align returns the place in order of a view's first row, if that is the only place with the titles of all its rows.
func align(view jsbundle.ListView, order []store.Chat) (first int, aligned bool) {
	var fits []int
	for at := 0; len(view.Rows) > 0 && at+len(view.Rows) <= len(order); at++ {
		if slices.EqualFunc(view.Rows, order[at:at+len(view.Rows)], func(row jsbundle.ChatRow, chat store.Chat) bool { return chatname.SameTitle(row.Name, chat.Name) }) {
			fits = append(fits, at)
		}
	}
	if len(fits) != 1 {
		return 0, false
	}
	return fits[0], true
}
