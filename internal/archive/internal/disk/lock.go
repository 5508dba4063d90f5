package disk

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// LockRetry is the pause between two tries at a lock.
	LockRetry = 2 * time.Millisecond
	lockWait  = time.Minute
)

// Exclusively runs change while no other writer, in any process, works on the archive in dir.
func Exclusively(ctx context.Context, dir string, change func() error) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, lockWait, fmt.Errorf("another process has been writing to %s for %s; is it suspended?", dir, lockWait))
	defer cancel()
	// A waiting writer holds the queue lock, so a long import cannot starve the tap.
	queue, err := Lock(ctx, dir, "queue.lock")
	if err != nil {
		return err
	}
	write, err := Lock(ctx, dir, "write.lock")
	if err != nil {
		return errors.Join(err, queue.Unlock())
	}
	defer func() { err = errors.Join(err, write.Unlock()) }()
	if err := queue.Unlock(); err != nil {
		return err
	}
	return change()
}

// Lock waits for a named lock of the archive in dir. If ctx ends first, it returns the cause.
func Lock(ctx context.Context, dir, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Join(dir, CacheFolder), FolderMode); err != nil {
		return nil, WithRemedy(err)
	}
	lock := flock.New(filepath.Join(dir, CacheFolder, name))
	if _, err := lock.TryLockContext(ctx, LockRetry); err != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, WithRemedy(err)
	}
	return lock, nil
}
