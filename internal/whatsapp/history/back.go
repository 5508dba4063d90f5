package history

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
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

// back goes one step towards the start of the chat.
func (s *Scroller) back(ctx context.Context) error {
	loading := s.view.Top == topLoading
	s.unlatched = s.unlatched && loading
	switch {
	case s.view.Scroll.Top > pixelSlack && len(s.shown) > 0:
		return s.move(ctx, -stride(s.shown[0], s.view.Scroll.Viewport))
	case loading && !s.unlatched:
		// While a chunk loads this costs no time, and it mostly spares the next one the wheel.
		s.unlatched = true
		return s.move(ctx, unlatchPixels)
	case !loading && time.Since(s.nudged) >= nudgeEvery:
		if err := s.nudge(ctx); err != nil {
			return err
		}
	}
	return s.move(ctx, 0)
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
func (s *Scroller) nudge(ctx context.Context) error {
	point, err := s.session.Find(ctx, control.Messages)
	if err != nil {
		return err
	}
	distance := min(nudgePixels, s.view.Scroll.Viewport/2)
	for _, delta := range []float64{distance, -distance} {
		if err := s.session.Conn.Wheel(ctx, point, delta); err != nil {
			return err
		}
		if err := s.session.Page.NextFrame(ctx); err != nil {
			return err
		}
	}
	s.nudged = time.Now()
	return nil
}
