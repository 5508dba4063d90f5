package history

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Scroller moves through the pinned chat and keeps what it passes.
type Scroller struct {
	session *session.Session
	memory  *Memory
	rowLog
	view jsbundle.ConversationView
	// unjoined is the distance scrolled since the last window was joined.
	unjoined float64
	// nudged is when the wheel was last turned to make history load.
	nudged time.Time
	// unlatched is set once the scroller has moved down during the present load.
	unlatched bool
}

// look scrolls and waits until the rows on screen are filled.
func (s *Scroller) look(ctx context.Context, by float64) error {
	err := wait.Until(ctx, s.session.PageWait(), "the messages on screen to be drawn", func() (bool, error) {
		scrolled, err := session.RetryWhileAbsent(ctx, s.session.PageWait(), func() (jsbundle.Scrolled, error) {
			defer func() { by = 0 }()
			return s.session.Page.ScrollConversation(ctx, by)
		})
		s.view = scrolled.View
		s.unjoined += scrolled.Moved
		return len(s.view.Rows) == 0 || filledRun(s.view) != nil, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return session.ErrOutdated("message rows on screen stay empty")
	}
	return err
}

func (s *Scroller) absorb() error {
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
	s.unjoined = 0
	s.memory.recyclesIDs = s.memory.recyclesIDs || s.transcript.Recycled()
	return nil
}

const maxBacktracks = 12

// move scrolls and joins what appears. If the page jumped too far, it goes back
// for the rows in between.
func (s *Scroller) move(ctx context.Context, by float64) error {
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
	return session.Moved("the conversation jumped while it was being read")
}

func (s *Scroller) toEnd() float64 {
	return s.view.Scroll.Height - s.view.Scroll.Viewport - s.view.Scroll.Top
}

// AtEnd starts at the chat's newest message. A chat opens at its unread
// divider, and the rows below that are mounted only as they are approached.
func (h *History) AtEnd(ctx context.Context) (*Scroller, error) {
	s := &Scroller{session: h.session, memory: h.memory}
	var (
		by     float64
		lastID string
	)
	err := wait.Until(ctx, s.session.Waits.HistoryWait.Duration()+s.session.PageWait(), "the end of the chat", func() (bool, error) {
		if err := s.look(ctx, by); err != nil || len(s.view.Rows) == 0 {
			return s.view.Top != topLoading, err
		}
		// The button comes first: rows that are reached by scrolling can have recycled ids.
		if more, err := s.session.Has(ctx, control.NewestMessages); err != nil || more {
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
func (s *Scroller) jumpToNewest(ctx context.Context) (float64, error) {
	err := s.session.TryPress(ctx, control.NewestMessages, s.session.Conn.Click)
	if tag := jsbundle.TagOf(err); tag != "" && tag != jsbundle.Outdated && tag != jsbundle.Hidden {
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
func (s *Scroller) atTop() bool {
	return len(s.view.Rows) == 0 || (s.view.Rows[0].Message != nil && len(s.shown) > 0 && s.shown[0].Y == s.view.Rows[0].Y && s.oldestShown() == len(s.rows)-1)
}

// atStart reports whether the page says that this device has nothing older.
func (s *Scroller) atStart() bool {
	top := s.view.Top
	return s.atTop() && (top == topStart || top == topFetch || top == topPhone || (len(s.view.Rows) == 0 && top != topLoading))
}

// Rows returns the rows read so far, newest first.
func (s *Scroller) Rows() []jsbundle.MessageRow { return s.rows }

// ChatID is nil when the page shows none.
func (s *Scroller) ChatID() *string { return s.view.ChatID }

// MoreOnPhone reports whether the page says that the phone has older messages.
func (s *Scroller) MoreOnPhone() bool { return s.view.Top == topFetch || s.view.Top == topPhone }

// Refresh reads the rows on screen again.
func (s *Scroller) Refresh(ctx context.Context) error { return s.move(ctx, 0) }
