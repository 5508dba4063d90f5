package session

import (
	"context"
	"fmt"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// typing is the page's refusal to move the focus while the user types.
	typing jsbundle.Tag = "typing"
	// typingWait is how long a user may go on typing before the operation gives up.
	typingWait = 10 * time.Second
	// A page that takes this long for each look is too busy for its markup to be judged.
	slowLook = 300 * time.Millisecond
)

// RetryWhileAbsent repeats a page call while what it needs is missing or covered,
// or while the user types. When the time is up it returns the page's last failure.
func RetryWhileAbsent[R any](ctx context.Context, limit time.Duration, call func() (R, error)) (result R, err error) {
	begun := time.Now()
	start, looks := begun, 0
	slow := func() bool { return time.Since(start) > time.Duration(looks)*slowLook }
	waited := wait.Until(ctx, limit+typingWait, "the page", func() (bool, error) {
		result, err = call()
		looks++
		switch jsbundle.TagOf(err) {
		case typing:
			progress.Report(ctx, "Waiting for the user to stop typing", 0, 0)
			start, looks = time.Now(), 0
			return time.Since(begun) > typingWait, nil
		case jsbundle.Absent, jsbundle.Covered, jsbundle.Outdated:
			// A page in mid-update looks outdated too, for as long as the update takes.
			return time.Since(start) > limit, nil
		default:
			return true, nil
		}
	})
	if err := wait.UnlessTimeout(waited); err != nil {
		return result, err
	}
	if tag := jsbundle.TagOf(err); (tag == jsbundle.Absent || tag == jsbundle.Outdated) && slow() {
		return result, fmt.Errorf("%w waiting for a busy page to show %s", wait.ErrTimeout, err.Error())
	}
	return result, err
}

// Retry is RetryWhileAbsent for a step without a result, with the usual limit.
func (s *Session) Retry(ctx context.Context, step func() error) error {
	_, err := RetryWhileAbsent(ctx, s.PageWait(), func() (any, error) { return nil, step() })
	return err
}
