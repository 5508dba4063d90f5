package jsbundle

import (
	"context"
	"slices"
)

// Glance is Window and List at one moment. List is empty unless the window is ready.
//
// Deprecated: Use [Page.Window] and [Page.List].
type Glance struct {
	Window WindowView `json:"window"`
	List   ListView   `json:"list"`
}

// Glance reports both in one call.
//
// Deprecated: Use [Page.Window] and [Page.List].
func (p *Page) Glance(ctx context.Context) (Glance, error) {
	return call[Glance](ctx, p.bundle, "glance", nil)
}

// HasShifted reports whether the pinned chat's scroller differs from known, by the next frame.
//
// Deprecated: Use [Page.ScrollConversation] and compare its Scroll.
func (p *Page) HasShifted(ctx context.Context, known Scroll) (bool, error) {
	now, err := p.ScrollConversation(ctx, 0)
	return err == nil && (now.View.Scroll.Top != known.Top || now.View.Scroll.Height != known.Height), err
}

// ScrollByWayOfTop is ScrollConversation after one frame at the top, where the page loads older messages.
//
// Deprecated: Use [Page.ScrollConversation].
func (p *Page) ScrollByWayOfTop(ctx context.Context, by float64) (Scrolled, error) {
	start, err := p.Pinned(ctx)
	if err != nil {
		return Scrolled{}, err
	}
	inView := slices.IndexFunc(start.Rows, func(row MessageRow) bool { return row.Y+row.Height > 0 })
	if inView < 0 {
		return Scrolled{}, &Failure{Absent, "no message is in view"}
	}
	// Rows change their height at the top, so distances are measured by one of them.
	movedTo := func(view ConversationView) (pixels float64, lost bool) {
		if i := slices.IndexFunc(view.Rows, func(row MessageRow) bool { return row.ID == start.Rows[inView].ID }); i >= 0 {
			return start.Rows[inView].Y - view.Rows[i].Y, false
		}
		return by, true
	}
	top, err := p.ScrollConversation(ctx, -start.Scroll.Top)
	if err != nil {
		return Scrolled{}, err
	}
	moved, lost := movedTo(top.View)
	back := by - moved
	if lost {
		back = top.View.Scroll.Height
	}
	end, err := p.ScrollConversation(ctx, back)
	end.Moved, end.Lost = movedTo(end.View)
	end.Passed = slices.DeleteFunc(top.View.Rows, func(row MessageRow) bool { return row.Message == nil })
	return end, err
}
