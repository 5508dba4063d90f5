package whatsapp

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// overlapShare of the viewport is the height of the rows that two windows share.
	overlapShare = 0.25
	// unlatchPixels down make the page ready to load another chunk.
	unlatchPixels = 120
	nudgeEvery    = time.Second
	nudgePixels   = 400
)

// back goes one step towards the start of the chat, where wanted more rows are to be read.
func (s *scroller) back(ctx context.Context, wanted int) error {
	loading := s.view.Top == topLoading
	s.unlatched = s.unlatched && loading
	switch {
	case s.gainsByLoadingAhead(wanted):
		return s.loadAhead(ctx)
	case loading && s.passed != nil && s.atTop():
		// All is read, and the chunk that was asked for ahead comes wherever the scroller is.
		return s.awaitChunk(ctx, wanted > len(s.view.Rows)/2)
	case s.view.Scroll.Top > pixelSlack && len(s.shown) > 0:
		return s.move(ctx, -stride(s.shown[0], s.view.Scroll.Viewport))
	case loading && !s.unlatched:
		// While a chunk loads this costs no time, and it mostly spares the next one the wheel.
		s.unlatched = true
		return s.move(ctx, unlatchPixels)
	case loading:
		return s.awaitChunk(ctx, false)
	case time.Since(s.nudged) >= nudgeEvery:
		if err := s.nudge(ctx); err != nil {
			return err
		}
	}
	return s.move(ctx, 0)
}

// briefLooks is how many frames may pass unread. A spinner can go without moving anything.
const briefLooks = 10

// awaitChunk lets frames pass until one shifts the rows. With goAhead, the chunk
// after this one is wanted too, and is asked for at once.
func (s *scroller) awaitChunk(ctx context.Context, goAhead bool) (err error) {
	shifted := false
	for look := 0; err == nil && !shifted && look < briefLooks; look++ {
		if shifted, err = s.page.HasShifted(ctx, s.view.Scroll); !shifted {
			s.loadLooks++
		}
	}
	if shifted && goAhead {
		return s.loadAhead(ctx)
	}
	var view jsbundle.ConversationView
	if err == nil {
		view, err = s.page.Pinned(ctx)
	}
	if isMidUpdate(err) {
		return s.move(ctx, 0)
	}
	if err != nil {
		return err
	}
	s.saw(jsbundle.Scrolled{View: view})
	return s.absorbOr(ctx, 0)
}

// stride is how far up the next window can be. A page that fills rows above the
// viewport does so below it too, and those serve as overlap. The oldest row read
// stays in view, so that the page holds it still while the rows above it grow.
func stride(oldest jsbundle.MessageRow, viewport float64) float64 {
	margin := max(0, -oldest.Y-oldest.Height)
	inView := max(viewport*overlapShare-margin, min(oldest.Height, viewport*overlapShare)/2)
	return max(-oldest.Y, 0) + viewport - inView
}

// nudge turns the wheel down and up. The page's trigger for older messages
// stays latched until the scroller has moved down, and can ignore scrollTop.
func (s *scroller) nudge(ctx context.Context) error {
	point, err := s.page.PointAt(ctx, control("messages"))
	if err != nil {
		return err
	}
	distance := min(nudgePixels, s.view.Scroll.Viewport/2)
	for _, delta := range []float64{distance, -distance} {
		if err := s.conn.Wheel(ctx, point, delta); err != nil {
			return err
		}
		if err := s.page.NextFrame(ctx); err != nil {
			return err
		}
	}
	s.nudged = time.Now()
	return nil
}
