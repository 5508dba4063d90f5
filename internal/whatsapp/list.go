package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The page drops clicks that come this soon after a scroll.
const clickDeadTime = 170 * time.Millisecond

func (w *window) letListRest(ctx context.Context) error {
	return wait.Pause(ctx, time.Until(w.pane.scrolledAt.Add(clickDeadTime)))
}

// scrollList returns the list once rows are drawn at the new place.
func (w *window) scrollList(ctx context.Context, from jsbundle.ListView, top float64) (jsbundle.ListView, error) {
	top = max(0, min(top, from.Scroll.Height-from.Scroll.Viewport))
	if near(from.Scroll.Top, top) && drawn(from) {
		return from, nil
	}
	view, err := w.page.ScrollList(ctx, top)
	w.pane.scrolledAt = time.Now()
	if (err == nil && !drawn(view)) || jsbundle.TagOf(err) == jsbundle.Absent {
		view, err = w.awaitList(ctx, "the list to draw its rows", drawn)
	}
	if err == nil && view.Kind != from.Kind {
		err = moved("the side pane was switched")
	}
	return view, err
}

const pixelSlack = 2

func near(a, b float64) bool { return a-b <= pixelSlack && b-a <= pixelSlack }

func end(row jsbundle.ChatRow) float64 { return row.Offset + row.Height }

// margin is the part of the scroller that is not rows: buttons above, notices below.
func margin(view jsbundle.ListView) float64 { return max(0, view.Scroll.Height-view.Extent) }

// drawn reports whether the rendered rows fill the viewport.
func drawn(view jsbundle.ListView) bool {
	if len(view.Rows) == 0 {
		return view.Extent <= pixelSlack
	}
	last := end(view.Rows[len(view.Rows)-1])
	return view.Rows[0].Offset <= view.Scroll.Top+pixelSlack &&
		last+pixelSlack >= min(view.Extent, view.Scroll.Top+view.Scroll.Viewport-margin(view))
}

var errReordered = moved("the chat list kept changing while it was read")

const (
	maxRescans = 8
	// slideTime lets the rows of a reordered list reach their places.
	slideTime = 100 * time.Millisecond
)

// scanList reads the pane from its top until enough says so or the list ends.
// It starts again if a chat jumps to the top from the part not yet read.
func (w *window) scanList(ctx context.Context, view jsbundle.ListView, enough func([]jsbundle.ChatRow) bool) (rows []jsbundle.ChatRow, last jsbundle.ListView, err error) {
	for range maxRescans {
		if rows, view, err = w.scanOnce(ctx, view, enough); !errors.Is(err, errReordered) {
			break
		}
	}
	return rows, view, err
}

func (w *window) scanOnce(ctx context.Context, view jsbundle.ListView, enough func([]jsbundle.ChatRow) bool) (rows []jsbundle.ChatRow, _ jsbundle.ListView, err error) {
	if len(view.Rows) == 0 || view.Rows[0].Offset > pixelSlack {
		if view, err = w.scrollList(ctx, view, 0); err != nil {
			return nil, view, err
		}
	}
	for {
		known := len(rows)
		if rows, err = extend(rows, view.Rows); err != nil {
			if err := wait.Pause(ctx, slideTime); err != nil {
				return nil, view, err
			}
			view, err = w.list(ctx)
			return nil, view, cmp.Or(err, errReordered)
		}
		if len(rows) == 0 || enough(rows) || end(rows[len(rows)-1])+pixelSlack >= view.Extent {
			return rows, view, nil
		}
		progress.Report(ctx, "Reading the chat list", int64(len(rows)), 0)
		last := rows[len(rows)-1]
		if len(rows) == known {
			view, err = w.awaitList(ctx, "more of the list", func(v jsbundle.ListView) bool {
				return len(v.Rows) > 0 && (end(v.Rows[len(v.Rows)-1]) > end(last) || v.Extent <= end(last)+pixelSlack)
			})
		} else {
			view, err = w.scrollList(ctx, view, last.Offset-last.Height)
		}
		if err != nil {
			return nil, view, err
		}
	}
}

// extend appends a window of rows that must agree with the known ones where
// they overlap, and leave no gap.
func extend(rows, window []jsbundle.ChatRow) ([]jsbundle.ChatRow, error) {
	for _, row := range window {
		next := 0.0
		if len(rows) > 0 {
			next = end(rows[len(rows)-1])
		}
		if row.Offset < next-pixelSlack {
			i, found := slices.BinarySearchFunc(rows, row.Offset, func(known jsbundle.ChatRow, offset float64) int {
				return int((known.Offset - offset) / pixelSlack)
			})
			if !found || rows[i].Name != row.Name {
				return nil, errReordered
			}
			continue
		}
		if row.Offset > next+row.Height/2 {
			return nil, errReordered
		}
		rows = append(rows, row)
	}
	return rows, nil
}
