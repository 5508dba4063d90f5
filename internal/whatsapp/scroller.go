package whatsapp

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// scroller moves through the pinned chat and keeps what it passes.
type scroller struct {
	*window
	history
	view jsbundle.ConversationView
	// unjoined is the distance scrolled since the last window was joined.
	unjoined float64
	// nudged is when the wheel was last turned to make history load.
	nudged time.Time
	// unlatched is set once the scroller has moved down during the present load.
	unlatched bool
	// loadLooks is how many looks have seen the latest chunk of history on its way.
	loadLooks int
	// passed is the rows that were filled at the top, on the last step by way of it.
	passed []jsbundle.MessageRow
}

// look scrolls and waits until the rows on screen are filled.
func (s *scroller) look(ctx context.Context, by float64) error {
	err := wait.Until(ctx, s.pageWait(), "the messages on screen to be drawn", func() (bool, error) {
		scrolled, err := patiently(ctx, s.pageWait(), func() (jsbundle.Scrolled, error) {
			defer func() { by = 0 }()
			return s.page.ScrollConversation(ctx, by)
		})
		s.saw(scrolled)
		return len(s.view.Rows) == 0 || filledRun(s.view) != nil, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return errOutdated("message rows on screen stay empty")
	}
	return err
}

func (s *scroller) saw(scrolled jsbundle.Scrolled) {
	if scrolled.View.Top == topLoading {
		if s.view.Top != topLoading {
			s.loadLooks = 0
		}
		s.loadLooks++
	}
	if s.view = scrolled.View; !s.recycles {
		restore(s.view, s.passed)
	}
	if s.unjoined += scrolled.Moved; scrolled.Lost {
		s.unjoined = math.Inf(-1)
	}
}

func (s *scroller) absorb() error {
	if len(s.view.Rows) == 0 {
		return nil
	}
	known, window := len(s.rows), filledRun(s.view)
	if oldest, found := s.pushedDown(s.view, s.unjoined); found {
		if s.unjoined = s.shown[0].Y - oldest.Y; len(window) > 0 && window[len(window)-1].Y < oldest.Y {
			return paging.ErrNoOverlap
		}
	}
	if err := s.join(window, s.unjoined); err != nil {
		return err
	}
	if len(s.rows) > known {
		s.nudged = time.Time{}
	}
	s.unjoined, s.longestScan = 0, max(s.longestScan, len(s.rows))
	s.recycles = s.recycles || s.transcript.Recycled()
	return nil
}

const maxBacktracks = 12

// move scrolls and joins what appears. If the page jumped too far, it goes back
// for the rows in between.
func (s *scroller) move(ctx context.Context, by float64) error {
	way := 1.0
	for try := range maxBacktracks {
		if err := s.look(ctx, by); err != nil {
			return err
		}
		if err := s.absorb(); !errors.Is(err, paging.ErrNoOverlap) {
			return err
		}
		if try == 0 && s.unjoined > 0 {
			way = -1
		}
		scroll := s.view.Scroll
		by = way * min(max(-way*s.unjoined-scroll.Viewport, scroll.Viewport*(1-overlapShare)), scroll.Height)
	}
	return moved("the conversation jumped while it was being read")
}

func (s *scroller) toEnd() float64 {
	return s.view.Scroll.Height - s.view.Scroll.Viewport - s.view.Scroll.Top
}

// scrollerAtEnd starts at the chat's newest message. A chat opens at its unread
// divider, and the rows below that are mounted only as they are approached.
func (w *window) scrollerAtEnd(ctx context.Context) (*scroller, error) {
	s := &scroller{window: w}
	jump := control("newestMessages")
	var (
		by     float64
		lastID string
	)
	err := wait.Until(ctx, w.config.Waits.HistoryWait.Duration()+w.pageWait(), "the end of the chat", func() (bool, error) {
		if err := s.look(ctx, by); err != nil || len(s.view.Rows) == 0 {
			return s.view.Top != topLoading, err
		}
		// The button comes first: rows that are reached by scrolling can have recycled ids.
		if more, err := w.page.IsPresent(ctx, jump); err != nil || more {
			by, lastID = 0, ""
			if err == nil {
				by, err = s.jumpToNewest(ctx)
			}
			return false, err
		}
		last := s.view.Rows[len(s.view.Rows)-1]
		rested := by == 0 || last.ID == lastID
		by, lastID = s.toEnd(), last.ID
		return rested && by <= pixelSlack && last.Message != nil, nil
	})
	if err != nil {
		return nil, err
	}
	return s, s.absorb()
}

// jumpToNewest clicks the button for it. If that is covered or fading away, it
// returns the distance to scroll instead.
func (s *scroller) jumpToNewest(ctx context.Context) (float64, error) {
	point, err := s.page.Aim(ctx, control("newestMessages"))
	if err == nil {
		err = s.guarded(ctx, func() error { return s.conn.Click(ctx, point) })
	}
	if tag := jsbundle.TagOf(err); tag == jsbundle.Absent || tag == jsbundle.Covered || errors.Is(err, errInputBlocked) {
		return s.toEnd(), nil
	}
	return 0, err
}

// The values of jsbundle.ConversationView.Top that paging acts on.
const (
	topStart   = "start"
	topFetch   = "fetch"
	topPhone   = "phone"
	topLoading = "loading"
	topUnknown = "unknown"
)

// atTop reports whether every mounted row above has been read.
func (s *scroller) atTop() bool {
	return len(s.view.Rows) == 0 || (s.view.Rows[0].Message != nil && len(s.shown) > 0 && s.shown[0].Y == s.view.Rows[0].Y && s.oldestShown() == len(s.rows)-1)
}

// atStart reports whether the page says that this device has nothing older.
func (s *scroller) atStart() bool {
	top := s.view.Top
	return s.atTop() && (top == topStart || top == topFetch || top == topPhone || (len(s.view.Rows) == 0 && top != topLoading))
}

// isMidUpdate reports a failure that move waits out.
func isMidUpdate(err error) bool {
	tag := jsbundle.TagOf(err)
	return tag == jsbundle.Absent || tag == jsbundle.Outdated
}

// absorbOr joins the last view or, if that is not filled or fits nowhere, moves.
func (s *scroller) absorbOr(ctx context.Context, by float64) error {
	if filledRun(s.view) == nil {
		return s.move(ctx, 0)
	}
	if err := s.absorb(); !errors.Is(err, paging.ErrNoOverlap) {
		return err
	}
	return s.move(ctx, by)
}
