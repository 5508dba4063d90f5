package whatsapp

import (
	"context"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

const (
	// maxSeek is how far back a message is looked for.
	maxSeek = 20_000
	// A page that recycles ids would have done so within this many rows.
	provenScan = 250
)

// seek scrolls to the message with an id that an earlier read returned. It
// starts from the end, where ids are the messages' own.
func (w *window) seek(ctx context.Context, id string) (*scroller, int, error) {
	isSealed := strings.Contains(id, sealMark)
	// The last call may have left the chat right there.
	if here := (&scroller{window: w}); !isSealed && !w.recycles && w.longestScan >= provenScan {
		if err := here.move(ctx, 0); err != nil || here.position(id) >= 0 {
			return here, here.position(id), err
		}
	}
	s, err := w.scrollerAtEnd(ctx)
	if err != nil {
		return nil, 0, err
	}
	hopeless := func() bool { return s.transcript.Recycled() && !isSealed }
	if err := s.scanUntil(ctx, maxSeek, func() bool { return s.position(id) >= 0 || hopeless() }); err != nil {
		return nil, 0, err
	}
	if position := s.position(id); position >= 0 {
		return s, position, nil
	}
	if hopeless() {
		return nil, 0, failure.New(failure.MessageNotFound, "%q is not among the newest messages, and this WhatsApp moves ids between the older ones. Call read_messages with older, and use the id that it gives.", id)
	}
	return nil, 0, failure.New(failure.MessageNotFound, "None of the %d messages that could be read in this chat has the id %q. Take the id from read_messages.", len(s.rows), id)
}

// scanUntil goes back until enough says so, the history ends or most rows are read.
func (s *scroller) scanUntil(ctx context.Context, most int, enough func() bool) (err error) {
	for reason := paging.Older; err == nil && reason == paging.Older && len(s.rows) < most && !enough(); {
		progress.Report(ctx, "Looking for the message", int64(len(s.rows)), 0)
		// Steps grow, so that checking all rows after each stays linear.
		reason, _, err = s.scan(ctx, paging.Goal{Count: len(s.rows) + 1 + len(s.rows)/20}, false)
	}
	return err
}
