package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockRetry = 2 * time.Millisecond
	lockWait  = time.Minute
)

// exclusively runs change while no other writer, in any process, runs.
func (a *Archive) exclusively(ctx context.Context, change func() error) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, lockWait, fmt.Errorf("another process has been writing to %s for %s; is it suspended?", a.Dir(), lockWait))
	defer cancel()
	// Whoever waits holds the queue, so a long import cannot starve the tap.
	queue, err := a.lock(ctx, "queue.lock")
	if err != nil {
		return err
	}
	turn, err := a.lock(ctx, "write.lock")
	if err != nil {
		return errors.Join(err, queue.Unlock())
	}
	defer func() { err = errors.Join(err, turn.Unlock()) }()
	if err := queue.Unlock(); err != nil {
		return err
	}
	return change()
}

func (a *Archive) lock(ctx context.Context, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(a.path(CacheFolder), privateFolder); err != nil {
		return nil, withRemedy(err)
	}
	lock := flock.New(a.path(CacheFolder, name))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, withRemedy(err)
	}
	return lock, nil
}
