package coverage

import (
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const (
	tapFile = "tap.json"
	tapLock = "tap.lock"
	// unsavedLock is held while the tap cannot write tapFile. A lock needs no room on the disk.
	unsavedLock = "tap-unsaved.lock"

	// HeartbeatEvery is how often the tap must report to its Capture.
	HeartbeatEvery = 10 * time.Second
	staleAfter     = 45 * time.Second
)

// State is what the tap is doing.
type State string

// The states of the tap.
const (
	// StateNeverRun is an archive that only imports and sweeps have filled.
	StateNeverRun  State = "never-run"
	StateCapturing State = "capturing"
	// StateBroken is a tap that runs but does not capture.
	StateBroken  State = "broken"
	StateStopped State = "stopped"
)

// Health says whether new messages are being archived.
type Health struct {
	State State `json:"state"`
	// Reason says why they are not.
	Reason string `json:"reason,omitempty"`
	// PID is the tap's process while it runs.
	PID int `json:"pid,omitempty"`
	// Since is when a tap first ran on this archive.
	Since time.Time `json:"since,omitzero"`
	// CapturedUntil is the last moment at which capture was known to work. It is
	// zero if capture has never worked.
	CapturedUntil time.Time `json:"capturedUntil,omitzero"`
}

// Broken reports whether a tap has run here and is not capturing now.
func (h Health) Broken() bool { return h.State == StateBroken || h.State == StateStopped }

// BrokenSince is when capture last worked or, if it never did, when it was first tried.
func (h Health) BrokenSince() time.Time {
	if h.CapturedUntil.IsZero() {
		return h.Since
	}
	return h.CapturedUntil
}

type tapDocument struct {
	disk.Versioned
	PID           int       `json:"pid"`
	Since         time.Time `json:"since"`
	Heartbeat     time.Time `json:"heartbeat"`
	CapturedUntil time.Time `json:"capturedUntil"`
	// Worked is set once capture has worked. Until then CapturedUntil equals Since.
	Worked  bool   `json:"worked,omitempty"`
	Problem string `json:"problem,omitempty"`
	Stopped bool   `json:"stopped,omitempty"`
}

// HealthOf reports on capture. Status, verify and every answer use it.
func HealthOf(a *archive.Archive) (Health, error) {
	var tap tapDocument
	if err := disk.Load(a.Path(disk.CaptureFolder, tapFile), &tap); err != nil {
		return Health{}, err
	}
	if tap.Version == 0 {
		return Health{State: StateNeverRun}, nil
	}
	running, err := isHeld(a, tapLock)
	if err != nil {
		return Health{}, err
	}
	unsaved, err := isHeld(a, unsavedLock)
	return tap.health(running, unsaved, a.Now()), err
}

func isHeld(a *archive.Archive, lock string) (bool, error) {
	probe := flock.New(a.Path(disk.CacheFolder, lock), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err != nil {
		return false, disk.UnlessMissing(err)
	}
	return !free, probe.Unlock()
}

func (t tapDocument) health(running, unsaved bool, now time.Time) Health {
	health := Health{State: StateBroken, Reason: t.Problem, PID: t.PID, Since: t.Since.In(now.Location())}
	if t.Worked || t.CapturedUntil.After(t.Since) {
		health.CapturedUntil = t.CapturedUntil.In(now.Location())
	}
	switch silence := now.Sub(t.Heartbeat); {
	case !running:
		health.State, health.PID = StateStopped, 0
		health.Reason = "the tap ended unexpectedly"
		if t.Stopped {
			health.Reason = "the tap was stopped"
		}
		if t.Problem != "" {
			health.Reason += "; before that: " + t.Problem
		}
	case unsaved:
		health.Reason = "the tap cannot write to the archive: the disk is full or read-only, or a permission is missing"
	case silence > staleAfter:
		health.Reason = fmt.Sprintf("the tap has given no sign of life for %s: it hangs or was suspended", silence.Round(time.Second))
	case t.Problem == "":
		health.State = StateCapturing
	}
	return health
}
