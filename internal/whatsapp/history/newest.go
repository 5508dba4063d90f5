package history

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The values of view.Bottom that say that the chat may go on below the mounted rows.
const (
	bottomButton = "button"
	bottomMore   = "more"
)

const (
	// buttonPixels from the last row is far enough for the page to show its button to the newest message.
	buttonPixels = 400
	// The button takes a moment to go after it has worked.
	jumpEvery = 500 * time.Millisecond
)

// AtEnd starts at the chat's newest message. A chat opens at its unread
// divider, and the rows below that are mounted only as they are approached.
func (h *History) AtEnd(ctx context.Context) (*Scroller, error) {
	s := h.newScroller()
	var (
		by       float64
		lastID   string
		jumpedAt time.Time
	)
	err := wait.Until(ctx, s.session.Waits.HistoryWait.Duration()+s.session.PageWait(), "the end of the chat", func() (_ bool, err error) {
		if err := s.look(ctx, by); err != nil {
			return false, err
		}
		scrolled, previousID := by != 0, lastID
		by, lastID = 0, ""
		switch {
		case len(s.view.Rows) == 0 && s.atStart():
			return true, nil
		case len(s.view.Rows) == 0:
			err = s.stepBack(ctx)
		case s.view.Bottom == bottomMore:
			by = s.toButton()
		case s.view.Bottom != bottomButton:
			last := s.view.Rows[len(s.view.Rows)-1]
			by, lastID = s.toEnd(), last.ID
			return (!scrolled || last.ID == previousID) && by <= session.PixelSlack && last.Message != nil, nil
		case time.Since(jumpedAt) >= jumpEvery:
			jumpedAt = time.Now()
			by, err = s.jumpToNewest(ctx)
		}
		return false, err
	})
	if err != nil {
		return nil, err
	}
	s.rowLog = rowLog{} // Rows that came while the chat seemed empty may not have been the newest.
	return s, s.joinView()
}

// toButton is the distance to where the page shows its button. One jump is quicker than
// mounting every unread row, and rows that are reached by scrolling can have recycled ids.
func (s *Scroller) toButton() float64 {
	by := s.toEnd()
	if s.view.Scroll.Top+by > buttonPixels {
		by -= buttonPixels
	}
	if near(by, 0) {
		return -nudgePixels // The page reacts only to a scroll event.
	}
	return by
}

// jumpToNewest clicks the button. If that is covered or fading away, it returns the distance to scroll instead.
func (s *Scroller) jumpToNewest(ctx context.Context) (float64, error) {
	err := s.session.TryPress(ctx, control.NewestMessages, s.session.Conn.Click)
	if tag := jsbundle.TagOf(err); tag != "" && tag != jsbundle.Outdated && tag != jsbundle.Hidden {
		return s.toEnd(), nil
	}
	return 0, err
}
