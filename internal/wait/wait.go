// Package wait is pausing and polling that end with their context.
package wait

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// ErrTimeout is the end of a wait whose condition never held.
var ErrTimeout = errors.New("timed out")

// Pause returns after length, or with the context's error.
func Pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// Until polls until done, or returns ErrTimeout naming what did not happen. The
// last look starts after the limit, so a slow machine does not fail a wait by itself.
func Until(ctx context.Context, limit time.Duration, what string, done func() (bool, error)) error {
	for start := time.Now(); ; {
		waited := time.Since(start)
		if ok, err := done(); ok || err != nil {
			return err
		}
		if waited > limit {
			return fmt.Errorf("%w waiting for %s", ErrTimeout, what)
		}
		if err := Pause(ctx, interval(waited)); err != nil {
			return err
		}
	}
}

// interval starts at about a frame and grows with the time waited, so noticing late adds a few percent to a long wait.
func interval(waited time.Duration) time.Duration {
	return min(max(waited/25, 15*time.Millisecond), 100*time.Millisecond)
}

// UnlessTimeout is for waits whose running out is an answer.
func UnlessTimeout(err error) error {
	if errors.Is(err, ErrTimeout) {
		return nil
	}
	return err
}
