package paging

import "time"

// Reason says why scrolling back stopped. The values are part of the contract.
type Reason string

// The reasons. The empty one means to go on.
const (
	GoOn       Reason = ""
	Date       Reason = "date"
	Older      Reason = "older"
	Top        Reason = "top"
	NoProgress Reason = "no-progress"
)

// Goal is how far back to go.
type Goal struct {
	// BeforeTS, when set, is reached by a message at or before it.
	BeforeTS *int64
	// Count is the most messages to scan.
	Count int
	// Patience is how long to wait for one chunk of history.
	Patience time.Duration
}

// Scan is how far scrolling has come.
type Scan struct {
	// Times has each scanned message's time, newest first, nil where unknown.
	Times []*int64
	// Checked is how many of Times an earlier decision has already passed.
	Checked int
	// AtStart is set once it is proved that this device has nothing older. A stall is no such proof.
	AtStart bool
	// Stalled is the time since the last new message.
	Stalled time.Duration
}

// Decide says whether to stop and, if so, how many of the newest messages the
// scan covers. A window can reach past the goal; the excess does not count.
func Decide(goal Goal, scan Scan) (Reason, int) {
	scanned := min(len(scan.Times), goal.Count)
	if goal.BeforeTS != nil {
		for i := scan.Checked; i < scanned; i++ {
			if ts := scan.Times[i]; ts != nil && *ts <= *goal.BeforeTS {
				return Date, i + 1
			}
		}
	}
	switch {
	case scan.AtStart && scanned == len(scan.Times):
		return Top, scanned
	case scanned == goal.Count:
		return Older, scanned
	case scan.Stalled >= goal.Patience:
		return NoProgress, scanned
	}
	return GoOn, scanned
}
