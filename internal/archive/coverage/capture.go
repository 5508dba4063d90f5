package coverage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// errTapRunning refuses a second tap on one archive.
var errTapRunning = errors.New("another `archive run` is already writing to this archive")

// tapLockWait is longer than a HealthOf call, which holds the lock for an instant.
const tapLockWait = 500 * time.Millisecond

// Capture holds the tap's lock on an archive and saves its reports. The tap
// calls StoredUntil or Broken at least once in HeartbeatEvery. It is safe for
// concurrent use.
type Capture struct {
	archive *archive.Archive
	lock    *flock.Flock
	unsaved *flock.Flock

	mutex sync.Mutex
	state tapDocument
}

// StartCapture claims the archive for this process, until Close or its death.
// Capture counts as broken until the first StoredUntil.
func StartCapture(ctx context.Context, a *archive.Archive) (*Capture, error) {
	wait, cancel := context.WithTimeoutCause(ctx, tapLockWait, errTapRunning)
	defer cancel()
	lock, err := disk.Lock(wait, a.Dir(), tapLock)
	if errors.Is(err, errTapRunning) {
		health, healthErr := HealthOf(a)
		return nil, errors.Join(fmt.Errorf("%w (process %d, %s); stop that one first", err, health.PID, a.Dir()), healthErr)
	}
	if err != nil {
		return nil, err
	}
	capture := &Capture{archive: a, lock: lock}
	if err := capture.begin(ctx); err != nil {
		return nil, errors.Join(err, lock.Unlock())
	}
	return capture, nil
}

func (c *Capture) begin(ctx context.Context) (err error) {
	// The lock's file is made now, because a full disk might refuse it.
	if c.unsaved, err = disk.Lock(ctx, c.archive.Dir(), unsavedLock); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.unsaved.Unlock()) }()
	if err := disk.Load(c.archive.Path(disk.CaptureFolder, tapFile), &c.state); err != nil {
		return err
	}
	if c.state.Version == 0 {
		now := c.now()
		c.state = tapDocument{Versioned: disk.Current, Since: now, CapturedUntil: now}
		groups, err := c.archive.Groups.List()
		if err != nil {
			return err
		}
		for _, group := range groups {
			if err := recordGapAfterLastMessage(ctx, c.archive, group, now, "after the imported history and before the tap first ran"); err != nil {
				return err
			}
		}
	}
	c.state.PID, c.state.Stopped = os.Getpid(), false
	return c.save("the tap is starting")
}

// CapturedUntil is the last moment at which this tap or an earlier one worked.
// If none has, it is when the first one started.
func (c *Capture) CapturedUntil() time.Time {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.state.CapturedUntil
}

// StoredUntil reports that the tap works, and that every message that arrived
// before a moment is either stored or within a gap that the tap has recorded.
func (c *Capture) StoredUntil(moment time.Time) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.state.CapturedUntil, c.state.Worked = c.archive.Time(moment.Unix()), true
	return c.save("")
}

// Broken reports that the tap runs but captures nothing. The reason reaches the
// user as it is, so it names the cause and the remedy.
func (c *Capture) Broken(reason string) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.save(reason)
}

// Close records a clean stop and frees the archive for the next tap.
func (c *Capture) Close() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.state.Stopped = true
	return errors.Join(c.save(c.state.Problem), c.unsaved.Unlock(), c.lock.Unlock())
}

// now has no monotonic reading, which would stand still during a suspend.
func (c *Capture) now() time.Time { return c.archive.Time(c.archive.Now().Unix()) }

func (c *Capture) save(problem string) error {
	c.state.Problem, c.state.Heartbeat = problem, c.now()
	if err := disk.Save(c.archive.Path(disk.CaptureFolder, tapFile), c.state); err != nil {
		return errors.Join(err, c.unsaved.Lock())
	}
	return c.unsaved.Unlock()
}
