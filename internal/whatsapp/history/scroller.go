package history

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// view is ConversationView with the fields of js/types.ts that only paging needs.
type view struct {
	jsbundle.ConversationView
	StartProven bool   `json:"startProven"`
	Bottom      string `json:"bottom"`
}

// Scroller moves through the pinned chat and keeps what it passes.
type Scroller struct {
	session *session.Session
	memory  *Memory
	rowLog
	view view
	top  topWatch
	// unjoined is the distance scrolled since the last window was joined.
	unjoined float64
	// neverFilled has the ids of the rows that stayed empty on screen.
	neverFilled map[string]bool
}

func (h *History) newScroller() *Scroller {
	return &Scroller{session: h.session, memory: h.memory, neverFilled: map[string]bool{}}
}

// A row that is empty on screen for this long and for this many frames is one that the page cannot draw.
const (
	fillTime   = 2 * time.Second
	fillFrames = 20
)

// look scrolls and waits until the rows on screen are filled.
func (s *Scroller) look(ctx context.Context, by float64) error {
	type scrolled struct {
		View  view    `json:"view"`
		Moved float64 `json:"moved"`
	}
	start, frames := time.Now(), 0
	err := wait.Until(ctx, s.session.PageWait(), "the messages on screen to be drawn", func() (bool, error) {
		now, err := session.RetryWhileAbsent(ctx, s.session.PageWait(), func() (scrolled, error) {
			defer func() { by = 0 }()
			return jsbundle.Call[scrolled](ctx, s.session.Page, "scrollConversation", map[string]float64{"by": by})
		})
		if s.top.quietFrames++; now.View.Top == topLoading || now.View.Scroll != s.view.Scroll || len(now.View.Rows) != len(s.view.Rows) {
			s.top.restart()
		}
		s.view = now.View
		s.unjoined += now.Moved
		frames++
		s.markNeverFilled(frames > fillFrames && time.Since(start) > fillTime)
		return len(s.view.Rows) == 0 || filledRun(s.view.ConversationView) != nil, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return session.ErrOutdated("message rows on screen stay empty")
	}
	return err
}

// markNeverFilled gives the type unknown to the rows on screen that stay empty.
// If most of the screen is empty, the fault is not in those rows.
func (s *Scroller) markNeverFilled(overdue bool) {
	var empty []*jsbundle.MessageRow
	filled := 0
	for i, row := range s.view.Rows {
		switch {
		case row.Y+row.Height < 0 || row.Y > s.view.Scroll.Viewport:
		case row.Message == nil:
			empty = append(empty, &s.view.Rows[i])
		default:
			filled++
		}
	}
	for _, row := range empty {
		if s.neverFilled[row.ID] || (overdue && len(empty) <= max(filled, 1)) {
			s.neverFilled[row.ID] = true
			row.Message = &jsbundle.Message{ID: row.ID, Type: unknownType}
		}
	}
}

// joinView joins the rows on screen to those read before.
func (s *Scroller) joinView() error {
	if len(s.view.Rows) == 0 {
		return nil
	}
	known, window := len(s.rows), filledRun(s.view.ConversationView)
	if oldest, found := s.findOldestShown(s.view.ConversationView, s.unjoined); found {
		if s.unjoined = s.shown[0].Y - oldest.Y; len(window) > 0 && window[len(window)-1].Y < oldest.Y {
			return paging.ErrNoOverlap
		}
	}
	if err := s.join(window, s.unjoined); err != nil {
		return err
	}
	if len(s.rows) > known {
		s.top.nudged = false
	}
	s.unjoined = 0
	s.memory.recyclesIDs = s.memory.recyclesIDs || s.transcript.Recycled()
	return nil
}

const maxBacktracks = 12

// move scrolls and joins what appears. If the page jumped too far, it goes back
// for the rows in between.
func (s *Scroller) move(ctx context.Context, by float64) error {
	direction := 1.0
	for try := range maxBacktracks {
		if err := s.look(ctx, by); err != nil {
			return err
		}
		if err := s.joinView(); !errors.Is(err, paging.ErrNoOverlap) {
			return err
		}
		if try == 0 && s.unjoined > 0 {
			direction = -1
		}
		scroll := s.view.Scroll
		by = direction * min(max(-direction*s.unjoined-scroll.Viewport, scroll.Viewport*(1-overlapShare)), scroll.Height)
	}
	return session.Moved("the conversation jumped while it was being read")
}

func (s *Scroller) toEnd() float64 {
	return s.view.Scroll.Height - s.view.Scroll.Viewport - s.view.Scroll.Top
}

func (s *Scroller) canScroll() bool {
	return s.view.Scroll.Height > s.view.Scroll.Viewport+session.PixelSlack
}

// Rows returns the rows read so far, newest first.
func (s *Scroller) Rows() []jsbundle.MessageRow { return s.rows }

// ChatID is nil when the page shows none.
func (s *Scroller) ChatID() *string { return s.view.ChatID }

// Refresh reads the rows on screen again.
func (s *Scroller) Refresh(ctx context.Context) error { return s.move(ctx, 0) }
