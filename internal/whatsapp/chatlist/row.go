package chatlist

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

var errRowMoved = session.Moved("the chat list kept moving")

type pressFunc = func(context.Context, cdp.Point) error

func (l *List) pressRow(ctx context.Context, chat Target, press pressFunc) error {
	row, view, err := l.findRow(ctx, chat)
	if err != nil {
		return err
	}
	return l.pressFound(ctx, row, view, press)
}

// pressFound scrolls to a row and presses a button on it. An incoming message can
// put another row there at any moment. Then nothing is pressed.
func (l *List) pressFound(ctx context.Context, row jsbundle.ChatRow, view jsbundle.ListView, press pressFunc) error {
	if row.Offset < view.Scroll.Top || end(row)+margin(view) > view.Scroll.Top+view.Scroll.Viewport {
		if _, err := l.scrollList(ctx, view, row.Offset-view.Scroll.Viewport/4); err != nil {
			return err
		}
	}
	if err := l.letListRest(ctx); err != nil {
		return err
	}
	target := control.ChatRow
	target.Row = &row
	err := l.session.Retry(ctx, func() error { return l.session.TryPress(ctx, target, press) })
	if jsbundle.TagOf(err) == jsbundle.Moved {
		return errRowMoved
	}
	return err
}

// is reports whether a row, as it looks now, is this chat's.
func (r Target) is(row jsbundle.ChatRow) bool {
	if row.Name != r.Name && (r.Stored == nil || !chatname.SameTitle(row.Name, r.Name)) || row.Kind != r.Kind {
		return false
	}
	return !r.Namesake || (r.ownPicture && nullable.Value(row.Avatar) == nullable.Value(r.Avatar)) || sameRow(row, r.ChatRow)
}

// findRow shows the chat's pane and scrolls until its row is drawn.
func (l *List) findRow(ctx context.Context, chat Target) (jsbundle.ChatRow, jsbundle.ListView, error) {
	view, err := l.list(ctx)
	if err == nil && chat.pane == searchPane && (view.Kind != searchPane || view.Query != chat.query || view.Filter != 0) {
		view, err = l.showSearch(ctx, chat.query)
	} else if err == nil && (view.Kind != chat.pane || view.Filter != 0) {
		view, err = l.show(ctx, chat.pane)
	}
	if err == nil && chat.Stored != nil && chat.pane != searchPane {
		var row *jsbundle.ChatRow
		if row, view, err = l.findByOrder(ctx, chat, view); row != nil {
			return *row, view, err
		}
	}
	// The row is mostly where it was. If it is not, a scan says where it is now.
	offset := chat.Offset
	for try := 0; err == nil; try++ {
		if !slices.ContainsFunc(view.Rows, chat.is) {
			view, err = l.scrollList(ctx, view, offset-view.Scroll.Viewport/4)
		}
		if i := slices.IndexFunc(view.Rows, chat.is); err == nil && i >= 0 {
			return view.Rows[i], view, nil
		}
		if err != nil || try == maxRescans {
			break
		}
		var rows rowList
		rows, view, err = l.scanList(ctx, view, func(rows rowList) bool { return slices.ContainsFunc(rows, chat.is) })
		i := slices.IndexFunc(rows, chat.is)
		if i < 0 {
			break
		}
		offset = rows[i].Offset
	}
	if err == nil {
		l.cache.taken, err = time.Time{}, session.Moved("the chat's row changed or left the list")
	}
	return jsbundle.ChatRow{}, view, err
}

// OpenMenu opens the context menu of a chat's row.
func (l *List) OpenMenu(ctx context.Context, chat Target) error {
	return wait.Until(ctx, l.session.PageWait(), "the chat list to stand still", func() (bool, error) {
		err := l.pressRow(ctx, chat, l.session.Conn.RightClick)
		if errors.Is(err, errRowMoved) {
			return false, nil
		}
		return true, err
	})
}

// Reread returns a chat as it is now.
func (l *List) Reread(ctx context.Context, chat Target) (Chat, error) {
	if chat.Stored != nil {
		chat, err := l.Resolve(ctx, Address{Name: chat.Stored.ID}, true)
		return chat.Record(), err
	}
	row, _, err := l.findRow(ctx, chat)
	return Row{row, chat.pane}.Record(), err
}
