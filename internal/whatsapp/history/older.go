package history

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The values of jsbundle.ConversationView.Top that paging acts on.
const (
	topStart   = "start"
	topFetch   = "fetch"
	topPhone   = "phone"
	topLoading = "loading"
)

const (
	// overlapShare of the viewport is the height of the rows that two windows share.
	overlapShare = 0.25
	// The page looks at its scroll position ten times a second, so it reacts within this time.
	reactionTime = 150 * time.Millisecond
	// nudgePixels is more than the page needs to see before it asks for older messages again.
	nudgePixels = 120
	nudgeEvery  = time.Second
	// After a nudge, the top must stay the same for this long and for this many frames.
	quietTime   = 500 * time.Millisecond
	quietFrames = 10
)

// topWatch is what has happened lately above the first row.
type topWatch struct {
	// quietSince is when the scroller last moved, mounted a first row or showed a spinner.
	quietSince  time.Time
	quietFrames int
	// nudged is set from a nudge until older rows have been read.
	nudged bool
}

func (t *topWatch) restart() { t.quietSince, t.quietFrames = time.Now(), 0 }

// atFirstRow reports whether every mounted row above the viewport has been read.
func (s *Scroller) atFirstRow() bool {
	rows := s.view.Rows
	return len(rows) == 0 || (rows[0].Message != nil && len(s.shown) > 0 && s.shown[0].Y == rows[0].Y && s.oldestShown() == len(s.rows)-1)
}

// atStart reports whether this device has nothing older than the rows read. A notice
// does not prove that, so the page must also have been asked for more and mounted nothing.
func (s *Scroller) atStart() bool {
	refused := s.top.nudged && s.view.Scroll.Top <= session.PixelSlack && time.Since(s.top.quietSince) >= quietTime && s.top.quietFrames >= quietFrames
	return s.atFirstRow() && (s.view.StartProven || (refused && s.mayBeStart()))
}

// mayBeStart reports whether what stands above the first row can also stand above the oldest message.
func (s *Scroller) mayBeStart() bool { return s.view.Top == topStart || s.MoreOnPhone() }

// MoreOnPhone reports whether the page says that the phone has older messages. Ask only after a scan that reached the top.
func (s *Scroller) MoreOnPhone() bool { return s.view.Top == topFetch || s.view.Top == topPhone }

// stepBack goes one step towards the start of the chat.
func (s *Scroller) stepBack(ctx context.Context) error {
	if s.view.Scroll.Top > session.PixelSlack && len(s.shown) > 0 {
		return s.move(ctx, -stepSize(s.shown[0], s.view.Scroll.Viewport))
	}
	due := 2 * reactionTime
	if s.top.nudged {
		due = nudgeEvery
	} else if !s.canScroll() {
		due = 0
	}
	if s.view.Top != topLoading && time.Since(s.top.quietSince) >= due && (!s.top.nudged || s.top.quietFrames >= quietFrames) {
		if err := s.nudge(ctx); err != nil {
			return err
		}
	}
	return s.move(ctx, 0)
}

// stepSize is how far up the next window can be. A page that fills rows above the
// viewport does so below it too, and those serve as overlap. The oldest row read
// stays in view, so that the page holds it still while the rows above it grow.
func stepSize(oldest jsbundle.MessageRow, viewport float64) float64 {
	margin := max(0, -oldest.Y-oldest.Height)
	inView := max(viewport*overlapShare-margin, min(oldest.Height, viewport*overlapShare)/2)
	return max(-oldest.Y, 0) + viewport - inView
}

// nudge asks for older messages by scrolling down and up again. After a load that brought
// nothing, the page ignores the top until it has seen the scroller further down.
func (s *Scroller) nudge(ctx context.Context) error {
	point, err := s.session.Find(ctx, control.Messages)
	if err != nil {
		return err
	}
	setRoom := func(ctx context.Context, pixels int) error {
		return s.session.Do(ctx, "setScrollRoom", map[string]int{"pixels": pixels})
	}
	// Some builds heed only the wheel, and a hidden window may not get it, so this does both.
	scroll := func(by float64) error {
		if _, err := s.session.Page.ScrollConversation(ctx, by); err != nil {
			return err
		}
		return errors.Join(s.session.Conn.Wheel(ctx, point, by), s.session.Page.NextFrame(ctx))
	}
	if err := setRoom(ctx, 2*nudgePixels); err != nil {
		return err
	}
	if err = scroll(nudgePixels); err == nil {
		err = errors.Join(wait.Pause(ctx, reactionTime), s.session.Page.NextFrame(ctx))
	}
	// The room goes first, so that the last scroll event shows the page its true height.
	if err := errors.Join(err, setRoom(context.WithoutCancel(ctx), 0)); err != nil {
		return err
	}
	err = scroll(-nudgePixels)
	s.top.nudged = true
	s.top.restart()
	return err
}
