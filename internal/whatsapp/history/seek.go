package history

import (
	"context"
	"errors"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

const (
	// maxSeek is how far back a message is looked for.
	maxSeek = 20_000
	// recentDepth is how far back a message may be that was the newest a short while ago.
	recentDepth = 500
)

// Place is where the conversation shows a message.
type Place struct {
	Scroller *Scroller
	Position int
	// Picture is the message's place in the row of an album, from 0.
	Picture int
	// pictureKey is set for a picture of an album, if the store knows it.
	pictureKey string
}

// Locate finds the row that holds the message with an id. It starts from the end, where ids are the messages' own.
func (h *History) Locate(ctx context.Context, id string) (Place, error) {
	s, err := h.AtEnd(ctx)
	if err == nil && len(h.pageIDs) > 0 && !IsSealed(id) && !s.hasOwnRow(id) {
		place, jumpErr := h.jump(ctx, s, id)
		if _, changed := store.NotUnderstood(jumpErr); !changed && !errors.Is(jumpErr, errNoRow) {
			return place, jumpErr
		}
		slog.Debug("scrolling to a message, since the page did not jump to it", "error", jumpErr)
		s, err = h.AtEnd(ctx)
	}
	if err != nil {
		return Place{}, err
	}
	position, err := s.scrollTo(ctx, id)
	return Place{Scroller: s, Position: position}, err
}

// Seek is Locate for work on a whole row. It refuses a later picture of an album, because the row's controls act on them all.
func (h *History) Seek(ctx context.Context, id string) (*Scroller, int, error) {
	place, err := h.Locate(ctx, id)
	if err == nil && place.Picture > 0 {
		err = failure.New(failure.InvalidArgument, "%q is picture %d of an album, and WhatsApp offers this only for the whole album, whose id is %q.",
			id, place.Picture+1, place.Scroller.rows[place.Position].ID)
	}
	return place.Scroller, place.Position, err
}

// hasOwnRow reports whether a row that has been read is that message and no other.
func (s *Scroller) hasOwnRow(id string) bool {
	position := s.position(id)
	return position >= 0 && s.rows[position].Album == 0
}

func (s *Scroller) scrollTo(ctx context.Context, id string) (int, error) {
	cannotFind := func() bool { return s.transcript.Recycled() && !IsSealed(id) }
	reason, err := s.scanUntil(ctx, maxSeek, func() bool { return s.position(id) >= 0 || cannotFind() })
	if err != nil {
		return 0, err
	}
	if position := s.position(id); position >= 0 {
		return position, nil
	}
	if cannotFind() {
		return 0, failure.New(failure.MessageNotFound, "%q is not among the newest messages, and this WhatsApp moves ids between the older ones. Call read_messages with older, and use the id that it gives.", id)
	}
	if reason == paging.NoProgress {
		return 0, failure.New(failure.MessageNotFound, "%q is not among the newest %d messages, and WhatsApp loaded no older ones in time. Try again.", id, len(s.rows))
	}
	return 0, failure.New(failure.MessageNotFound, "None of the %d messages that could be read in this chat has the id %q. Take the id from read_messages.", len(s.rows), id)
}

// SeekRecent is Seek among the newest messages. The position is -1 if the message is not there.
func (h *History) SeekRecent(ctx context.Context, id string) (*Scroller, int, error) {
	s, err := h.AtEnd(ctx)
	if err != nil {
		return nil, -1, err
	}
	_, err = s.scanUntil(ctx, recentDepth, func() bool { return s.position(id) >= 0 })
	return s, s.position(id), err
}

// Holds reports whether the message with an id is among the chat's newest.
func (h *History) Holds(ctx context.Context, id string) (bool, error) {
	_, position, err := h.SeekRecent(ctx, id)
	return position >= 0, err
}

// scanUntil goes back until enough says so, the history ends or most rows are read.
func (s *Scroller) scanUntil(ctx context.Context, most int, enough func() bool) (reason paging.Reason, err error) {
	for reason = paging.Older; err == nil && reason == paging.Older && len(s.rows) < most && !enough(); {
		progress.Report(ctx, "Looking for the message", int64(len(s.rows)), 0)
		// Steps grow, so that checking all rows after each stays linear.
		reason, _, err = s.Scan(ctx, paging.Goal{Count: len(s.rows) + 1 + len(s.rows)/20}, false)
	}
	return reason, err
}
