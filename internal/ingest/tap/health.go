package tap

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// health reports the state of capture to the log and the archive. A change is
// reported at once, and an unchanged state only as often as the heartbeat needs.
type health struct {
	capture *coverage.Capture
	every   time.Duration

	// problem is why nothing is captured now. firstProblem is what interrupted capture, and becomes a gap's reason.
	problem, firstProblem string
	saved                 time.Time
	unsaved               bool
}

func newHealth(capture *coverage.Capture, every time.Duration) *health {
	const reason = "the tap was not running"
	return &health{capture: capture, every: every, problem: reason, firstProblem: reason}
}

// working reports that every message from before until is stored.
func (h *health) working(until time.Time) {
	if h.problem != "" {
		slog.Info("capturing")
	} else if !h.due() {
		return
	}
	h.problem, h.firstProblem = "", ""
	h.logSave(h.capture.StoredUntil(until))
}

func (h *health) broken(problem string) {
	if problem != h.problem {
		slog.Error("not capturing", "reason", problem)
	} else if !h.due() {
		return
	}
	h.problem, h.firstProblem = problem, cmp.Or(h.firstProblem, problem)
	h.logSave(h.capture.Broken(problem))
}

// due is true after half the interval, so that a check that comes a little early still saves.
func (h *health) due() bool { return time.Since(h.saved) >= h.every/2 }

// logSave only logs a failure to save the state, because the archive then reports broken capture by itself.
func (h *health) logSave(err error) {
	if err != nil && !h.unsaved {
		slog.Error("cannot record the tap's state", "error", err)
	}
	h.saved, h.unsaved = time.Now(), err != nil
}
