package whatsapp

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

var errRowMoved = moved("the chat list kept moving")

func (w *window) pressRow(ctx context.Context, chat resolved, press func(context.Context, cdp.Point) error) error {
	row, err := w.findRow(ctx, chat)
	if err != nil {
		return err
	}
	return w.pressFound(ctx, row, press)
}

// pressFound scrolls to a row and clicks it. An incoming message can put
// another row there at any moment; then nothing is clicked.
func (w *window) pressFound(ctx context.Context, found foundRow, press func(context.Context, cdp.Point) error) error {
	row, view := found.ChatRow, found.in
	if row.Offset < view.Scroll.Top || end(row)+margin(view) > view.Scroll.Top+view.Scroll.Viewport {
		if _, err := w.scrollList(ctx, view, row.Offset-view.Scroll.Viewport/4); err != nil {
			return err
		}
	}
	if err := w.letListRest(ctx); err != nil {
		return err
	}
	point, err := patiently(ctx, outdatedGrace, func() (cdp.Point, error) {
		return w.page.Aim(ctx, jsbundle.Control{Name: "chatRow", Row: &row})
	})
	if err == nil {
		err = w.guarded(ctx, func() error { return press(ctx, point) })
	}
	if jsbundle.TagOf(err) == jsbundle.Moved {
		return errRowMoved
	}
	return err
}

// is reports whether a row, as it looks now, is this chat's.
func (r resolved) is(row jsbundle.ChatRow) bool {
	if row.Name != r.Name || row.Kind != r.Kind {
		return false
	}
	return !r.namesake || (r.ownPicture && nullable.Value(row.Avatar) == nullable.Value(r.Avatar)) || (listed{ChatRow: row}).ref() == r.ref()
}

// foundRow is a row, and the list as it was then.
type foundRow struct {
	jsbundle.ChatRow
	in jsbundle.ListView
}

// findRow shows the chat's pane and scrolls until its row is rendered.
func (w *window) findRow(ctx context.Context, chat resolved) (foundRow, error) {
	view, err := w.list(ctx)
	if err == nil && (view.Kind != chat.pane || view.Filter != 0) {
		if chat.pane == searchPane {
			view, err = w.showSearch(ctx, chat.query)
		} else {
			view, err = w.show(ctx, chat.pane)
		}
	}
	if err == nil && !slices.ContainsFunc(view.Rows, chat.is) {
		view, err = w.scrollList(ctx, view, chat.Offset-view.Scroll.Viewport/4)
	}
	rows := view.Rows
	if err == nil && !slices.ContainsFunc(rows, chat.is) {
		rows, view, err = w.scanList(ctx, view, func(rows []jsbundle.ChatRow) bool { return slices.ContainsFunc(rows, chat.is) })
	}
	if err != nil {
		return foundRow{}, err
	}
	i := slices.IndexFunc(rows, chat.is)
	if i < 0 {
		w.census = census{}
		return foundRow{}, moved("the chat's row changed or left the list")
	}
	return foundRow{rows[i], view}, nil
}
