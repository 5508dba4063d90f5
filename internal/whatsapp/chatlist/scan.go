package chatlist

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The list is read a window of rows at a time while messages arrive. Each message
// lifts its chat to the top and pushes the rows in between down by one. So windows
// are joined at a row that both have, and the chats that jumped over the part
// already read are fetched from the top afterwards.

var errReordered = session.Moved("the chat list kept changing while it was read")

const (
	maxRescans = 8
	// slideTime lets the rows of a reordered list reach their places.
	slideTime = 100 * time.Millisecond
)

type rowList = []jsbundle.ChatRow

// scanList reads the pane from its top until enough says so or the list ends. It also returns the last view.
func (l *List) scanList(ctx context.Context, view jsbundle.ListView, enough func(rowList) bool) (rows rowList, _ jsbundle.ListView, err error) {
	for range maxRescans {
		rows, view, err = l.scanOnce(ctx, view, enough)
		if err == nil && !near(missing(rows), 0) {
			rows, view, err = l.addJumpers(ctx, view, rows)
		}
		if !errors.Is(err, errReordered) {
			break
		}
		if err := wait.Pause(ctx, slideTime); err != nil {
			return nil, view, err
		}
		if view, err = l.list(ctx); err != nil {
			break
		}
		err = errReordered
	}
	return rows, view, err
}

func (l *List) scanOnce(ctx context.Context, view jsbundle.ListView, enough func(rowList) bool) (rows rowList, _ jsbundle.ListView, err error) {
	if len(view.Rows) == 0 || view.Rows[0].Offset > session.PixelSlack {
		if view, err = l.scrollList(ctx, view, 0); err != nil {
			return nil, view, err
		}
	}
	for {
		known := len(rows)
		if rows, err = extend(rows, view.Rows); err != nil {
			return nil, view, err
		}
		if len(rows) == 0 || enough(rows) || end(rows[len(rows)-1])+session.PixelSlack >= view.Extent {
			return rows, view, nil
		}
		progress.Report(ctx, "Reading the chat list", int64(len(rows)), 0)
		last := rows[len(rows)-1]
		if top := last.Offset - last.Height; len(rows) > known || (top > view.Scroll.Top+session.PixelSlack && view.Scroll.Top+view.Scroll.Viewport+session.PixelSlack < view.Scroll.Height) {
			view, err = l.scrollList(ctx, view, top)
		} else {
			view, err = l.awaitList(ctx, "more of the list", func(v jsbundle.ListView) bool {
				return len(v.Rows) > 0 && (end(v.Rows[len(v.Rows)-1]) > end(last) || v.Extent <= end(last)+session.PixelSlack)
			})
		}
		if err != nil {
			return nil, view, err
		}
	}
}

// addJumpers reads the top again until the chats that rows lacks have been seen.
func (l *List) addJumpers(ctx context.Context, view jsbundle.ListView, rows rowList) (rowList, jsbundle.ListView, error) {
	var merged rowList
	top, view, err := l.scanOnce(ctx, view, func(top rowList) bool {
		merged = mergeTop(top, rows)
		return merged != nil
	})
	if err != nil || merged != nil {
		return merged, view, err
	}
	// This pass has reached the end, so it serves by itself if nothing jumped during it.
	if !near(missing(top), 0) {
		return nil, view, errReordered
	}
	return top, view, nil
}

// extend appends what a window shows below the last known row.
func extend(rows, window rowList) (rowList, error) {
	for i := 1; i < len(window); i++ {
		if gap := window[i].Offset - end(window[i-1]); gap < -session.PixelSlack || gap > window[i].Height/2 {
			return nil, errReordered
		}
	}
	if len(rows) == 0 {
		if len(window) > 0 && window[0].Offset > window[0].Height/2 {
			return nil, errReordered
		}
		return window, nil
	}
	last := rows[len(rows)-1]
	at := slices.IndexFunc(window, func(row jsbundle.ChatRow) bool {
		if near(row.Offset, last.Offset) {
			return row.Name == last.Name
		}
		return row.Offset > last.Offset && sameRow(row, last)
	})
	if at < 0 {
		return nil, errReordered
	}
	return append(rows[:len(rows)-1], window[at:]...), nil
}

func sameRow(a, b jsbundle.ChatRow) bool {
	return a.Name == b.Name && Row{ChatRow: a}.ref() == Row{ChatRow: b}.ref()
}

// missing is the height of the chats that jumped to the top before the scan had reached them.
func missing(rows rowList) (height float64) {
	for i := 1; i < len(rows); i++ {
		if gap := rows[i].Offset - end(rows[i-1]); gap > rows[i].Height/2 {
			height += gap
		}
	}
	return height
}

// mergeTop puts a fresh reading of the top in front of an earlier scan. It returns nil
// unless the new names in top account for all that the scan lacks, so that a chat
// which jumped can never be taken for a namesake that was read before.
func mergeTop(top, rows rowList) rowList {
	lacking, rest := missing(rows), slices.Clone(rows)
	for _, row := range top {
		titled := func(other jsbundle.ChatRow) bool { return other.Name == row.Name }
		at := slices.IndexFunc(rest, func(other jsbundle.ChatRow) bool { return sameRow(other, row) })
		if first := slices.IndexFunc(rows, titled); first < 0 {
			lacking -= row.Height
			continue
		} else if at < 0 && !slices.ContainsFunc(rows[first+1:], titled) {
			at = slices.IndexFunc(rest, titled)
		}
		if at < 0 {
			return nil
		}
		rest = slices.Delete(rest, at, at+1)
	}
	if lacking > session.PixelSlack {
		return nil
	}
	merged := slices.Concat(top, rest)
	for i := 1; i < len(merged); i++ {
		merged[i].Offset = end(merged[i-1])
	}
	return merged
}
