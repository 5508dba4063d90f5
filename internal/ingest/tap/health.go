package tap

import (
	"cmp"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// health tells the log and the archive how capture goes: each change at once,
// and the same news no more often than the heartbeat needs.
type health struct {
	capture *coverage.Capture
	every   time.Duration

	// problem is why nothing is captured now, and outage is the first problem since something was.
	problem, outage string
	saved           time.Time
	unsaved         bool
}

func newHealth(capture *coverage.Capture, every time.Duration) *health {
	const reason = "the tap was not running"
	return &health{capture: capture, every: every, problem: reason, outage: reason}
}

// working takes the moment before which everything is stored.
func (h *health) working(until time.Time) {
	if h.problem != "" {
		slog.Info("capturing")
	} else if !h.due() {
		return
	}
	h.problem, h.outage = "", ""
	h.note(h.capture.StoredUntil(until))
}

func (h *health) broken(problem string) {
	if problem != h.problem {
		slog.Error("not capturing", "reason", problem)
	} else if !h.due() {
		return
	}
	h.problem, h.outage = problem, cmp.Or(h.outage, problem)
	h.note(h.capture.Broken(problem))
}

// due allows for a check that comes a little early.
func (h *health) due() bool { return time.Since(h.saved) >= h.every/2 }

// note does not stop the tap: a heartbeat that is missing shows as broken capture.
func (h *health) note(err error) {
	if err != nil && !h.unsaved {
		slog.Error("cannot record the tap's state", "error", err)
	}
	h.saved, h.unsaved = time.Now(), err != nil
}
