package chatlist

import (
	"context"
	"math"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// clickDeadTime allows for the page dropping clicks that come this soon after a scroll.
const clickDeadTime = 170 * time.Millisecond

// letListRest waits until the page takes clicks on the list again.
func (l *List) letListRest(ctx context.Context) error {
	return wait.Pause(ctx, time.Until(l.pane.scrolledAt.Add(clickDeadTime)))
}

// scrollList returns the list once rows are drawn at the new place.
func (l *List) scrollList(ctx context.Context, from jsbundle.ListView, top float64) (jsbundle.ListView, error) {
	top = max(0, min(top, from.Scroll.Height-from.Scroll.Viewport))
	if near(from.Scroll.Top, top) && drawn(from) {
		return from, nil
	}
	view, err := l.session.Page.ScrollList(ctx, top)
	l.pane.scrolledAt = time.Now()
	if (err == nil && !drawn(view)) || jsbundle.TagOf(err) == jsbundle.Absent {
		view, err = l.awaitList(ctx, "the list to draw its rows", drawn)
	}
	if err == nil && view.Kind != from.Kind {
		err = session.Moved("the side pane was switched")
	}
	return view, err
}

func near(a, b float64) bool { return math.Abs(a-b) <= session.PixelSlack }

func end(row jsbundle.ChatRow) float64 { return row.Offset + row.Height }

// margin is the part of the scroller that is not rows: buttons above, notices below.
func margin(view jsbundle.ListView) float64 { return max(0, view.Scroll.Height-view.Extent) }

// drawn reports whether the rendered rows fill the viewport.
func drawn(view jsbundle.ListView) bool {
	if len(view.Rows) == 0 {
		return view.Extent <= session.PixelSlack
	}
	last := end(view.Rows[len(view.Rows)-1])
	return view.Rows[0].Offset <= view.Scroll.Top+session.PixelSlack &&
		last+session.PixelSlack >= min(view.Extent, view.Scroll.Top+view.Scroll.Viewport-margin(view))
}
