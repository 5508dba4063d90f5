package history

import (
	"context"
	"math"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/timeline"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// StoredChat goes back through a chat's rows as the store has them. It scrolls and opens nothing.
type StoredChat struct {
	tracks   []*timeline.Track
	timeline *timeline.Timeline
	// Rows has the rows read so far, newest first.
	Rows []StoredRow
	// run has the messages, newest first, that an older one may still join in an album.
	run []*store.Message
	// AtStart is set once this device has nothing older.
	AtStart bool
}

// NewStoredChat takes the page's own ids of one chat. expected is about how many rows will be read.
func NewStoredChat(page *jsbundle.Page, pageIDs []string, expected int) *StoredChat {
	tracks := tracksOf(page, pageIDs)
	// One more shows whether the last is part of an album, or the chat's first.
	return &StoredChat{tracks: tracks, timeline: timeline.New(tracks, 0, expected+1)}
}

func tracksOf(page *jsbundle.Page, pageIDs []string) (tracks []*timeline.Track) {
	for _, id := range pageIDs {
		tracks = append(tracks, timeline.NewTrack(page, id, timeline.Mark{Newest: math.MaxInt64}))
	}
	return tracks
}

// storedUntil returns a chat's messages from the newest back, and the one that ended them, if any did.
func storedUntil(ctx context.Context, page *jsbundle.Page, pageIDs []string, ends func(*store.Message) bool) (newer []*store.Message, end *store.Message, _ error) {
	const firstPage = 5
	for line := timeline.New(tracksOf(page, pageIDs), 0, firstPage); !line.Ended(); {
		_, message, err := line.Next(ctx)
		if err != nil || (message != nil && ends(message)) {
			return newer, message, err
		}
		if message != nil {
			newer = append(newer, message)
		}
	}
	return newer, nil, nil
}

// NewestStored returns a chat's last message, or nil.
func NewestStored(ctx context.Context, page *jsbundle.Page, pageIDs []string) (*store.Message, error) {
	_, newest, err := storedUntil(ctx, page, pageIDs, func(*store.Message) bool { return true })
	return newest, err
}

// StoredAfter returns the messages that follow last, oldest first, or all if it is nil.
func StoredAfter(ctx context.Context, page *jsbundle.Page, pageIDs []string, last *store.Message) ([]*store.Message, error) {
	ends := func(*store.Message) bool { return false }
	if last != nil {
		kept, _, err := FindStored(ctx, page, pageIDs, last.RowID())
		if err != nil {
			return nil, err
		}
		// Clocks differ, so an answer can be dated before its question. Times count only once the message is gone.
		ends = func(message *store.Message) bool {
			return message.ID == last.ID || (kept == nil && message.TS < last.TS)
		}
	}
	newer, _, err := storedUntil(ctx, page, pageIDs, ends)
	slices.Reverse(newer)
	return newer, err
}

// Step reads at least one more row, or sets AtStart.
func (c *StoredChat) Step(ctx context.Context) error {
	for known := len(c.Rows); len(c.Rows) == known && !c.AtStart; {
		track, message, err := c.timeline.Next(ctx)
		if err != nil {
			return err
		}
		if c.AtStart = track == nil; !c.AtStart && message == nil {
			continue
		}
		if len(c.run) > 0 && (c.AtStart || !MayShareRow(message, c.run[len(c.run)-1])) {
			slices.Reverse(c.run)
			for _, row := range slices.Backward(RowsOf(c.run)) {
				c.Rows = append(c.Rows, row)
			}
			c.run = nil
		}
		if !c.AtStart {
			c.run = append(c.run, message)
		}
	}
	return nil
}

// Scan is Scroller.Scan for the store.
func (c *StoredChat) Scan(ctx context.Context, goal paging.Goal) (paging.Reason, int, error) {
	const reportEvery = 500
	goal.Patience = math.MaxInt64
	for state := (paging.Scan{}); ; {
		for _, row := range c.Rows[len(state.Times):] {
			state.Times = append(state.Times, &row[0].TS)
		}
		state.AtStart = c.AtStart
		reason, scanned := paging.Decide(goal, state)
		if reason == paging.Date {
			if late, err := c.cameLate(ctx, scanned, *goal.BeforeTS); err != nil {
				return reason, scanned, err
			} else if late {
				state.Checked = scanned
				continue
			}
		}
		if reason == paging.Top && slices.ContainsFunc(c.tracks, (*timeline.Track).Syncing) {
			reason = paging.NoProgress
		}
		if reason != paging.GoOn {
			return reason, scanned, nil
		}
		if scanned/reportEvery > state.Checked/reportEvery {
			progress.Report(ctx, "Reading messages", int64(scanned), 0)
		}
		state.Checked = scanned
		if err := c.Step(ctx); err != nil {
			return reason, scanned, err
		}
	}
}

// cameLate reports whether a row from after a time stands shortly before the newest count rows.
// The database keeps the order of arrival, so one old message does not prove that a period is over.
func (c *StoredChat) cameLate(ctx context.Context, count int, beforeTS int64) (bool, error) {
	for len(c.Rows) < count+lateLookAhead && !c.AtStart {
		if err := c.Step(ctx); err != nil {
			return false, err
		}
	}
	return slices.ContainsFunc(c.Rows[count:], func(row StoredRow) bool { return row[0].TS > beforeTS }), nil
}

// Messages returns the newest count of the rows read, oldest first.
func (c *StoredChat) Messages(count int, longIDs bool) []Message {
	messages := make([]Message, count)
	for position, row := range c.Rows[:count] {
		messages[count-1-position] = row.Record(longIDs)
	}
	return messages
}

// MoreOnPhone reports whether the phone has messages from before those of this device.
func (c *StoredChat) MoreOnPhone() bool {
	return slices.ContainsFunc(c.tracks, (*timeline.Track).MoreOnPhone)
}
