package history

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// rowLog is the rows read so far, newest first.
type rowLog struct {
	transcript paging.Transcript
	rows       []jsbundle.MessageRow
	// shown is the last window, oldest first; its last row is at position newest.
	shown  []jsbundle.MessageRow
	newest int
}

const unknownType = "unknown"

// contentRunes is well short of where "Read more" cuts a text.
const contentRunes = 200

// contentOf is the part of a message that is the same each time its row is seen.
func contentOf(message *jsbundle.Message) string {
	text := []rune(nullable.Value(message.Text))
	kind := message.Type
	if kind == "sticker" {
		kind = unknownType // A sticker has that type until it has loaded.
	}
	return strings.Join([]string{
		nullable.Value(message.Direction), kind, nullable.Value(message.Time), message.Filename, string(text[:min(len(text), contentRunes)]),
	}, "\x00")
}

// filledRun returns the consecutive filled rows that cover the viewport, or
// nothing while a row on screen is still empty.
func filledRun(view jsbundle.ConversationView) []jsbundle.MessageRow {
	rows := view.Rows
	first := slices.IndexFunc(rows, func(row jsbundle.MessageRow) bool { return row.Y+row.Height > 0 })
	if first < 0 || rows[first].Message == nil {
		return nil
	}
	last := first
	for last+1 < len(rows) && rows[last+1].Message != nil {
		last++
	}
	if last+1 < len(rows) && rows[last+1].Y < view.Scroll.Viewport-session.PixelSlack {
		return nil
	}
	for first > 0 && rows[first-1].Message != nil {
		first--
	}
	return rows[first : last+1]
}

// findOldestShown finds the last window's oldest row in a view, at least as far down as the
// scrolling has put it. Rows above it grow as they are filled, and only its place tells
// by how much. An id that has passed to another row would be higher up.
func (h *rowLog) findOldestShown(view jsbundle.ConversationView, scrolled float64) (jsbundle.MessageRow, bool) {
	if len(h.shown) > 0 && scrolled <= 0 {
		for _, row := range view.Rows {
			if row.ID == h.shown[0].ID && row.Y+session.PixelSlack >= h.shown[0].Y-scrolled {
				return row, true
			}
		}
	}
	return jsbundle.MessageRow{}, false
}

// join adds a window of rows, seen after scrolling down by some pixels.
func (h *rowLog) join(window []jsbundle.MessageRow, scrolled float64) error {
	marks := make([]paging.Mark, len(window))
	for i, row := range window {
		marks[i] = paging.Mark{ID: row.ID, Content: contentOf(row.Message), Y: row.Y}
	}
	newest, err := h.transcript.Join(marks, scrolled)
	if err != nil {
		return err
	}
	h.shown, h.newest = window, newest
	for i, row := range slices.Backward(window) {
		copied := *row.Message
		row.Message = &copied
		if position := newest + len(window) - 1 - i; position == len(h.rows) {
			h.rows = append(h.rows, row)
		} else if position >= 0 {
			h.rows[position] = mergeSightings(h.rows[position], row)
		}
	}
	h.inheritDownwards(max(newest, 0), newest+len(window)-1)
	return nil
}

// mergeSightings returns a row as it was seen later, with whatever only the earlier look told.
func mergeSightings(earlier, later jsbundle.MessageRow) jsbundle.MessageRow {
	was, is := earlier.Message, later.Message
	if is.Author == nil {
		is.Author = was.Author
	}
	if is.Type == unknownType {
		is.Type = was.Type
	}
	if is.TS == nil {
		is.Date, is.TS = was.Date, was.TS
	}
	if later.Truncated && !earlier.Truncated {
		is.Text, later.Truncated = was.Text, false
	}
	later.StartsDay = later.StartsDay || earlier.StartsDay
	later.ContinuesRun = later.ContinuesRun || earlier.ContinuesRun
	return later
}

// inheritDownwards passes date and author down from older rows, which were not on
// screen with the newer ones that depend on them.
func (h *rowLog) inheritDownwards(from, to int) {
	for position := min(to, len(h.rows)-1) - 1; position >= 0; position-- {
		if !inherit(h.rows[position], h.rows[position+1].Message) && position < from {
			return
		}
	}
}

// inherit gives a row the author and the date of the message above, where it has none of its own.
func inherit(row jsbundle.MessageRow, above *jsbundle.Message) (changed bool) {
	message := row.Message
	if message.Author == nil && row.ContinuesRun && above.Author != nil && nullable.Value(above.Direction) == nullable.Value(message.Direction) {
		message.Author, changed = above.Author, true
	}
	if message.Date == nil && !row.StartsDay && above.Date != nil {
		message.Date, changed = above.Date, true
		own, ownErr := time.Parse("15:04", nullable.Value(message.Time))
		theirs, theirErr := time.Parse("15:04", nullable.Value(above.Time))
		if ownErr == nil && theirErr == nil && above.TS != nil {
			message.TS = new(*above.TS + int64(own.Sub(theirs).Seconds()))
		}
	}
	return changed
}

// dependsOnOlder reports whether a row lacks what a row further up would tell.
func dependsOnOlder(row jsbundle.MessageRow) bool {
	message := row.Message
	return (message.Date == nil && message.Time != nil && !row.StartsDay) ||
		(message.Author == nil && row.ContinuesRun && nullable.Value(message.Direction) == Incoming)
}

// onScreen returns the row at a position as the last window showed it.
func (h *rowLog) onScreen(position int) (jsbundle.MessageRow, bool) {
	i := len(h.shown) - 1 - (position - h.newest)
	if i < 0 || i >= len(h.shown) {
		return jsbundle.MessageRow{}, false
	}
	return h.shown[i], true
}

func (h *rowLog) oldestShown() int { return h.newest + len(h.shown) - 1 }

func near(a, b float64) bool { return math.Abs(a-b) <= session.PixelSlack }
