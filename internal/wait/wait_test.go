package wait_test

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

func TestUntil(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		holdsAfter, look, cancelAfter time.Duration
		fails, want                   error
		endsBy                        time.Duration
	}{
		"at once":                  {},
		"soon":                     {holdsAfter: 120 * ms, endsBy: 125 * ms},
		"late":                     {holdsAfter: 9 * time.Second, endsBy: 9100 * ms},
		"never":                    {holdsAfter: time.Hour, want: wait.ErrTimeout, endsBy: 10200 * ms},
		"during a look that hangs": {holdsAfter: time.Second, look: time.Minute, endsBy: 121 * time.Second},
		"cancelled":                {holdsAfter: time.Hour, cancelAfter: time.Second, want: context.Canceled, endsBy: time.Second},
		"a failed look":            {holdsAfter: time.Hour, fails: io.EOF, want: io.EOF},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				if test.cancelAfter > 0 {
					time.AfterFunc(test.cancelAfter, cancel)
				}
				start := time.Now()
				err := wait.Until(ctx, 10*time.Second, "it", func() (bool, error) {
					holds := time.Since(start) >= test.holdsAfter
					time.Sleep(test.look)
					return holds, test.fails
				})
				if !errors.Is(err, test.want) || time.Since(start) > test.endsBy {
					t.Errorf("got %v after %s on the fake clock, want %v by %s", err, time.Since(start), test.want, test.endsBy)
				}
			})
		})
	}
}
