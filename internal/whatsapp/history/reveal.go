package history

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const maxRevealSteps = 200

// Reveal scrolls until a row that was read is in the viewport, and returns it
// as it is now.
func (s *Scroller) Reveal(ctx context.Context, position int) (jsbundle.MessageRow, error) {
	for range maxRevealSteps {
		viewport := s.view.Scroll.Viewport
		row, shown := s.onScreen(position)
		by := viewport * (1 - overlapShare)
		switch {
		case shown:
			// The top of the viewport is left to the floating date.
			by = min(max(row.Y+row.Height-viewport*0.9, 0), row.Y-viewport*0.15)
			if by = max(-s.view.Scroll.Top, min(by, s.toEnd())); near(by, 0) {
				return row, nil
			}
		case position > s.oldestShown():
			by = -by
		}
		if err := s.move(ctx, by); err != nil {
			return row, err
		}
	}
	return jsbundle.MessageRow{}, session.Moved("the message would not stay on screen")
}

// maxExpansions covers WhatsApp's longest message, which opens a part at a time.
const maxExpansions = 40

// expand opens a text that is cut behind "Read more".
func (s *Scroller) expand(ctx context.Context, position int) error {
	clickWait := time.Second
	for range maxExpansions {
		row, err := s.Reveal(ctx, position)
		if err != nil || !row.Truncated {
			return err
		}
		err = s.readMore(ctx, position, row, clickWait)
		// A chunk of history can shift or redraw the row under the click. Another does no harm.
		if lost := errors.Is(err, wait.ErrTimeout) || errors.Is(err, session.ErrBlocked); lost && clickWait < s.session.PageWait() {
			clickWait *= 2
			continue
		}
		if err != nil || !s.rows[position].Truncated {
			return err
		}
	}
	return session.ErrOutdated("a long message stays cut")
}

// readMore clicks the button of a row in the viewport, and waits for its text to grow.
func (s *Scroller) readMore(ctx context.Context, position int, row jsbundle.MessageRow, limit time.Duration) error {
	// The button is at the foot of a row that can be taller than the viewport.
	if below := row.Y + row.Height - s.view.Scroll.Viewport*0.8; below > 0 {
		if err := s.move(ctx, below); err != nil {
			return err
		}
		if now, shown := s.onScreen(position); shown {
			row = now
		}
	}
	if err := s.session.Click(ctx, control.ReadMore.Of(row.Message)); err != nil {
		return err
	}
	return wait.Until(ctx, limit, "a long message to open", func() (bool, error) {
		err := s.move(ctx, 0)
		now, shown := s.onScreen(position)
		return !shown || nullable.Value(now.Message.Text) != nullable.Value(row.Message.Text), err
	})
}

// Reveal finds the message with an id and brings it into the viewport.
func (h *History) Reveal(ctx context.Context, id string) (jsbundle.MessageRow, error) {
	s, position, err := h.Seek(ctx, id)
	if err != nil {
		return jsbundle.MessageRow{}, err
	}
	return Place{Scroller: s, Position: position}.Reveal(ctx)
}

// Reveal brings the message's row into the viewport.
func (p Place) Reveal(ctx context.Context) (jsbundle.MessageRow, error) {
	s, position := p.Scroller, p.Position
	row, err := s.Reveal(ctx, position)
	if err != nil || row.Message.Type != unknownType {
		return row, err
	}
	// Some rows show what they are only once they have loaded, in the viewport.
	err = wait.Until(ctx, 3*time.Second, "the row to load", func() (bool, error) {
		if err := s.move(ctx, 0); err != nil {
			return false, err
		}
		row, err = s.Reveal(ctx, position)
		return err != nil || row.Message.Type != unknownType, err
	})
	return row, wait.UnlessTimeout(err)
}
