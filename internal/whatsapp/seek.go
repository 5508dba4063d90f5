package whatsapp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Where the page recycles ids, ours are <id>~<seal>.<n>: the message with that
// digest which has n more of its kind after it.
const sealMark = "~"

func seal(message *jsbundle.Message) string {
	return digest(8, contentOf(message), nullable.Value(message.Date))
}

// sealer numbers rows that it is given newest first.
type sealer map[string]int

func (s sealer) next(row jsbundle.MessageRow) string {
	sealed := seal(row.Message)
	s[sealed]++
	return fmt.Sprintf("%s.%d", sealed, s[sealed]-1)
}

// messages returns the newest count of the rows read, oldest first.
func (s *scroller) messages(count int) []Message {
	messages, seals := make([]Message, count), sealer{}
	for position, row := range s.rows[:count] {
		messages[count-1-position] = s.sealed(row, seals)
	}
	return messages
}

// record is for a row that is the newest of its kind.
func (c *Client) record(row jsbundle.MessageRow) Message { return c.sealed(row, sealer{}) }

func (c *Client) sealed(row jsbundle.MessageRow, seals sealer) Message {
	message := Message{Message: *row.Message, Album: row.Album, Handle: row.BareID}
	if c.recycles {
		suffix := sealMark + seals.next(row)
		message.ID += suffix
		message.Handle += suffix
	}
	return message
}

// position returns where among the rows read the message with an id is, or -1.
func (s *scroller) position(id string) int {
	plain, sealed, isSealed := strings.Cut(id, sealMark)
	seals := sealer{}
	return slices.IndexFunc(s.rows, func(row jsbundle.MessageRow) bool {
		if isSealed {
			return seals.next(row) == sealed
		}
		return row.ID == plain || row.BareID == plain
	})
}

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
	for reason := paging.GoOn; err == nil; {
		if position := s.position(id); position >= 0 {
			return s, position, nil
		}
		if s.transcript.Recycled() && !isSealed {
			return nil, 0, failure.New(failure.MessageNotFound, "%q is not among the newest messages, and this WhatsApp moves ids between the older ones. Call read_messages with older, and use the id that it gives.", id)
		}
		if reason == paging.Top || reason == paging.NoProgress || len(s.rows) >= maxSeek {
			return nil, 0, failure.New(failure.MessageNotFound, "None of the %d messages that could be read in this chat has the id %q. Take the id from read_messages.", len(s.rows), id)
		}
		progress.Report(ctx, "Looking for the message", int64(len(s.rows)), 0)
		// Steps grow, so that checking all rows after each stays linear.
		reason, _, err = s.scan(ctx, paging.Goal{Count: len(s.rows) + 1 + len(s.rows)/20}, false)
	}
	return nil, 0, err
}

// revealMessage is seek, and brings the message into the viewport.
func (w *window) revealMessage(ctx context.Context, id string) (jsbundle.MessageRow, error) {
	s, position, err := w.seek(ctx, id)
	if err != nil {
		return jsbundle.MessageRow{}, err
	}
	row, err := s.reveal(ctx, position)
	if err != nil || row.Message.Type != unknownType {
		return row, err
	}
	// Some rows show what they are only once they have loaded, in the viewport.
	err = wait.Until(ctx, outdatedGrace*2, "the row to load", func() (bool, error) {
		if err := s.move(ctx, 0); err != nil {
			return false, err
		}
		row, err = s.reveal(ctx, position)
		return err != nil || row.Message.Type != unknownType, err
	})
	return row, wait.UnlessTimeout(err)
}
