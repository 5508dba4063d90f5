package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// errTapRunning refuses a second tap on one archive.
var errTapRunning = errors.New("another `archive run` is already writing to this archive")

// tapLockWait outlasts a Health call, which holds the lock for an instant.
const tapLockWait = 500 * time.Millisecond

// Capture is the tap's claim on an archive and its means to report. The tap
// calls StoredUntil or Broken at least once in HeartbeatEvery. It is safe for
// concurrent use.
type Capture struct {
	archive *Archive
	lock    *flock.Flock
	unsaved *flock.Flock

	mutex sync.Mutex
	state tapDocument
}

// StartCapture claims the archive for this process, until Close or its death.
// Capture counts as broken until the first StoredUntil.
func (a *Archive) StartCapture(ctx context.Context) (*Capture, error) {
	wait, cancel := context.WithTimeoutCause(ctx, tapLockWait, errTapRunning)
	defer cancel()
	lock, err := a.lock(wait, tapLock)
	if errors.Is(err, errTapRunning) {
		health, healthErr := a.Health()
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
	if c.unsaved, err = c.archive.lock(ctx, unsavedLock); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.unsaved.Unlock()) }()
	if err := loadJSON(c.archive.path(captureFolder, tapFile), &c.state); err != nil {
		return err
	}
	if c.state.Version == 0 {
		now := c.now()
		c.state = tapDocument{versioned: currentVersion, Since: now, CapturedUntil: now}
		groups, err := c.archive.Groups()
		if err != nil {
			return err
		}
		for _, group := range groups {
			if err := c.archive.recordGapBeforeTap(ctx, group, now); err != nil {
				return err
			}
		}
	}
	c.state.PID, c.state.Stopped = os.Getpid(), false
	return c.save("the tap is starting")
}

// reasonBeforeTap marks the time between a group's history and the first tap.
const reasonBeforeTap = "after the imported history and before the tap first ran"

func (a *Archive) recordGapBeforeTap(ctx context.Context, group Group, start time.Time) error {
	last, found, err := a.LastMessage(group)
	if err != nil || !found {
		return err
	}
	return a.RecordGap(ctx, group.Slug, Gap{From: a.Time(last.TS), To: start, Reason: reasonBeforeTap})
}

// CapturedUntil is the last moment at which this tap or an earlier one worked.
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
	c.state.CapturedUntil = c.archive.Time(moment.Unix())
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
	if err := saveJSON(c.archive.path(captureFolder, tapFile), c.state); err != nil {
		return errors.Join(err, c.unsaved.Lock())
	}
	return c.unsaved.Unlock()
}
