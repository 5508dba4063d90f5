package durable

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
	lockTimeout = 30 * time.Second
	lockPoll    = 2 * time.Millisecond
)

// Locked runs brief work under a lock that all processes share, and that the
// system frees when its holder dies.
func Locked(ctx context.Context, lockPath string, work func() error) (err error) {
	if err := os.MkdirAll(filepath.Dir(lockPath), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(lockPath)
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return fmt.Errorf("lock %s: %w", lockPath, err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	return work()
}
