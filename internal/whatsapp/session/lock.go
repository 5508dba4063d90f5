package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const lockWait = 10 * time.Minute

// Lock waits for the window's lock, which all processes with this state folder
// share. The system frees it when its holder dies.
func Lock(ctx context.Context, dir string) (unlock func() error, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("WA_MCP_STATE_DIR: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "window.lock"))
	err = wait.Until(ctx, lockWait, "the window", func() (bool, error) {
		locked, err := lock.TryLock()
		if !locked {
			progress.Report(ctx, "Waiting for another operation to leave the window", 0, 0)
		}
		return locked, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return nil, failure.New(failure.WindowBusy, "Another operation has held the window for %s. Try again when it has ended.", lockWait)
	}
	return lock.Unlock, err
}
