package whatsapp

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// A page in mid-update can look outdated for a moment.
const outdatedGrace = 1500 * time.Millisecond

// patiently repeats a page call while what it needs is absent or covered, and
// ends with the page's own last word.
func patiently[R any](ctx context.Context, limit time.Duration, look func() (R, error)) (result R, err error) {
	start := time.Now()
	waited := wait.Until(ctx, limit, "the page", func() (bool, error) {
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
	if waited != nil && !errors.Is(waited, wait.ErrTimeout) {
		return result, waited
	}
	return result, err
}
