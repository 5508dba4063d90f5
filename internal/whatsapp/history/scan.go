package history

import (
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// contextRows is how far past its goal a scan looks for a date or an author.
	contextRows = 100
	// lateLookAhead is how far past a date a scan looks for a newer message.
	lateLookAhead = 20
	// A chat that is too short to scroll, and whose start cannot be proved, is not worth the whole wait.
	shortChatPatience = 3 * time.Second
)

// Scan goes back until the goal or the start of the chat is reached, and returns how many rows
// are within the goal. With whole, those rows get their full text, date and author.
func (s *Scroller) Scan(ctx context.Context, goal paging.Goal, whole bool) (reason paging.Reason, scanned int, err error) {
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
		if reason == paging.Date && s.cameLate(scanned, *goal.BeforeTS) {
			state.Checked = scanned
			continue
		}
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
		lacksContext := whole && scanned > 0 && dependsOnOlder(s.rows[scanned-1]) && len(s.rows) < scanned+contextRows
		mayBeLate := reason == paging.Date && len(s.rows) == scanned
		incomplete := (lacksContext || mayBeLate) && !state.AtStart && state.Stalled < goal.Patience
		if reason != paging.GoOn && !incomplete {
			return reason, scanned, nil
		}
		total := goal.Count
		if goal.BeforeTS != nil {
			total = 0
		}
		progress.Report(ctx, "Reading messages", int64(scanned), int64(total))
		if err := s.stepBack(ctx); err != nil {
			return reason, scanned, err
		}
	}
}

// cameLate is StoredChat.cameLate for the rows that have been read already.
func (s *Scroller) cameLate(count int, beforeTS int64) bool {
	return slices.ContainsFunc(s.rows[count:min(len(s.rows), count+lateLookAhead)], func(row jsbundle.MessageRow) bool {
		return row.Message.TS != nil && *row.Message.TS > beforeTS
	})
}

func (s *Scroller) patience() time.Duration {
	patience := s.session.Waits.HistoryWait.Duration()
	if s.view.Top != topLoading && !s.mayBeStart() && !s.canScroll() {
		return min(patience, shortChatPatience)
	}
	return patience
}

// MaxBacklog bounds the look for an earlier message in a busy chat.
const MaxBacklog = 5000

// ScanSince reads back to just before a time, unless the row whose Identity is anchor has been read already.
func (s *Scroller) ScanSince(ctx context.Context, since int64, anchor string) (paging.Reason, error) {
	if slices.ContainsFunc(s.rows, func(row jsbundle.MessageRow) bool { return Identity(row) == anchor }) {
		return paging.Date, nil
	}
	reason, _, err := s.Scan(ctx, paging.Goal{Count: MaxBacklog, BeforeTS: new(since - 1)}, false)
	return reason, err
}
