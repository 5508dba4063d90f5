package whatsapp

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// slowLoadLooks marks a load that outlasts a step. A quicker one would arrive
// while the scroller is away, and unmount the rows that it must return to.
const slowLoadLooks = 2

// gainsByLoadingAhead reports whether to ask for the next chunk before this one is read.
func (s *scroller) gainsByLoadingAhead(wanted int) bool {
	if s.view.Top != topUnknown || s.loadLooks < slowLoadLooks || len(s.shown) == 0 {
		return false
	}
	unread := slices.IndexFunc(s.view.Rows, func(row jsbundle.MessageRow) bool { return row.Y >= s.shown[0].Y })
	// The page keeps about two chunks mounted, so it can be one ahead and no more.
	return wanted > unread && unread <= len(s.view.Rows)/2 && s.view.Scroll.Top > stride(s.shown[0], s.view.Scroll.Viewport)
}

// loadAhead takes a step by way of the top, which starts the next chunk on its
// way. Coming down from there also readies the page for the chunk after it.
func (s *scroller) loadAhead(ctx context.Context) error {
	viewport := s.view.Scroll.Viewport
	by := min(s.shown[0].Y, 0) - viewport*(1-overlapShare)
	s.loadLooks, s.unlatched = 0, true
	scrolled, err := s.page.ScrollByWayOfTop(ctx, by)
	if isMidUpdate(err) {
		return s.move(ctx, 0)
	}
	if err != nil {
		return err
	}
	s.passed = scrolled.Passed
	if s.saw(scrolled); s.view.Top == topLoading && !scrolled.Lost {
		s.loadLooks = slowLoadLooks // It has outlasted the step back from the top.
	}
	// Rows that grew as they were filled may have pushed the known ones away.
	if missed := by - scrolled.Moved; missed > viewport*overlapShare || filledRun(s.view) == nil {
		return s.move(ctx, missed)
	}
	return s.absorbOr(ctx, viewport*(1-overlapShare))
}

// leastShared is how many rows must read now as they did in passing.
const leastShared = 2

// restore puts back what some rows said before the page emptied them, which spares a
// second visit. They must still be mounted, in order, and run into those on screen.
func restore(view jsbundle.ConversationView, passed []jsbundle.MessageRow) {
	if len(passed) == 0 {
		return
	}
	first := slices.IndexFunc(view.Rows, func(row jsbundle.MessageRow) bool { return row.ID == passed[0].ID })
	if first < 0 || first+len(passed) > len(view.Rows) {
		return
	}
	rows, shared := view.Rows[first:first+len(passed)], 0
	for i, row := range rows {
		if row.ID != passed[i].ID || (row.Message != nil && contentOf(row.Message) != contentOf(passed[i].Message)) {
			return
		}
		if row.Message != nil {
			shared++
		}
	}
	if shared < leastShared {
		return
	}
	for i, now := range rows {
		// A row on screen is about to be filled, and a click needs it to be.
		if now.Message == nil && now.Y+now.Height <= 0 {
			rows[i] = passed[i]
			rows[i].Y, rows[i].Height = now.Y, now.Height
		}
	}
}
