package whatsapp

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// MaxScan is the most messages that one call scrolls through.
const MaxScan = 100_000

// Message is the contract's record.
type Message struct {
	jsbundle.Message
	// Album is the number of pictures, when several share the row.
	Album int `json:"album,omitempty"`
	// Handle is the shortest text that tools take as this message's id.
	Handle string `json:"-"`
}

// Reading is the end of a chat, oldest first.
type Reading struct {
	Chat      string
	ChatID    *string
	Messages  []Message
	StoppedBy paging.Reason
	// MoreOnPhone is set when the device's history begins later than the chat.
	MoreOnPhone bool
	// UnstableIDs is set when the page moves ids between messages.
	UnstableIDs bool
}

// Read scrolls back from the newest message until it has count of them or,
// with beforeTS, one from that time or earlier.
func (c *Client) Read(ctx context.Context, address Address, count int, beforeTS *int64) (Reading, error) {
	return inChat(ctx, c, address, func(w *window, chat resolved) (Reading, error) {
		s, err := w.scrollerAtEnd(ctx)
		if err != nil {
			return Reading{}, err
		}
		reason, scanned, err := s.scan(ctx, paging.Goal{Count: count, BeforeTS: beforeTS}, true)
		if err != nil {
			return Reading{}, err
		}
		return Reading{
			Chat: chat.Name, ChatID: s.view.ChatID, Messages: s.messages(scanned), StoppedBy: reason,
			MoreOnPhone: reason == paging.Top && (s.view.Top == topFetch || s.view.Top == topPhone), UnstableIDs: w.recycles,
		}, nil
	})
}

const (
	// contextRows is how far past its goal a scan looks for a date or an author.
	contextRows = 100
	// A chat too short to scroll has nothing to load, unless the page says so.
	shortChatPatience = 3 * time.Second
)

// scan goes back until paging says stop. With whole, the rows within the goal
// get their full text, date and author.
func (s *scroller) scan(ctx context.Context, goal paging.Goal, whole bool) (reason paging.Reason, scanned int, err error) {
	var state paging.Scan
	expanded := 0
	for lastGrowth, known := time.Now(), 0; ; {
		if len(s.rows) > known {
			lastGrowth, known = time.Now(), len(s.rows)
		}
		state.Times = state.Times[:state.Checked]
		for _, row := range s.rows[state.Checked:] {
			state.Times = append(state.Times, row.Message.TS)
		}
		state.AtStart, state.Stalled, goal.Patience = s.atStart(), time.Since(lastGrowth), s.patience()
		reason, scanned = paging.Decide(goal, state)
		// Rows near the oldest can still get their time from the next window.
		state.Checked = max(state.Checked, scanned-contextRows)

		for ; whole && expanded < scanned; expanded++ {
			if s.rows[expanded].Truncated {
				if err := s.expand(ctx, expanded); err != nil {
					return reason, scanned, err
				}
				lastGrowth = time.Now()
			}
		}
		incomplete := whole && scanned > 0 && dependsOnOlder(s.rows[scanned-1]) &&
			len(s.rows) < scanned+contextRows && !state.AtStart && state.Stalled < goal.Patience
		if reason != paging.GoOn && !incomplete {
			return reason, scanned, nil
		}
		total := goal.Count
		if goal.BeforeTS != nil {
			total = 0
		}
		progress.Report(ctx, "Reading messages", int64(scanned), int64(total))
		if err := s.back(ctx, goal.Count-len(s.rows)); err != nil {
			return reason, scanned, err
		}
	}
}

func (s *scroller) patience() time.Duration {
	patience := s.config.Waits.HistoryWait.Duration()
	if s.view.Top != topLoading && s.view.Scroll.Height <= s.view.Scroll.Viewport+pixelSlack {
		return min(patience, shortChatPatience)
	}
	return patience
}
