package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	firstPoll = 4 * time.Millisecond
	lastPoll  = 100 * time.Millisecond
	// A page in mid-update can look outdated for a moment.
	outdatedGrace = 1500 * time.Millisecond
)

var errTimeout = errors.New("timed out")

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}

// await polls until done, or returns errTimeout naming what did not happen.
func await(ctx context.Context, limit time.Duration, what string, done func() (bool, error)) error {
	deadline := time.Now().Add(limit)
	for interval := firstPoll; ; interval = min(interval*5/4, lastPoll) {
		late := time.Now().After(deadline)
		if ok, err := done(); ok || err != nil {
			return err
		}
		if late {
			return fmt.Errorf("%w waiting for %s", errTimeout, what)
		}
		if err := pause(ctx, interval); err != nil {
			return err
		}
	}
}

// patiently repeats a page call while what it needs is absent or covered, and
// ends with the page's own last word.
func patiently[R any](ctx context.Context, limit time.Duration, look func() (R, error)) (result R, err error) {
	start := time.Now()
	waited := await(ctx, limit, "the page", func() (bool, error) {
		result, err = look()
		switch jsbundle.TagOf(err) {
		case jsbundle.Absent, jsbundle.Covered:
			return false, nil
		case jsbundle.Outdated:
			return time.Since(start) > outdatedGrace, nil
		default:
			return true, nil
		}
	})
	if waited != nil && !errors.Is(waited, errTimeout) {
		return result, waited
	}
	return result, err
}

// unlessTimeout is for waits whose running out is an answer.
func unlessTimeout(err error) error {
	if errors.Is(err, errTimeout) {
		return nil
	}
	return err
}
