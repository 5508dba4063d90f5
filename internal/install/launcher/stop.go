package launcher

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const killTimeout = 10 * time.Second

// stop asks the main processes to end, kills what is left after grace, and
// returns once the helpers have let go of the profile too.
func stop(ctx context.Context, mains, helpers []ownProcess, grace time.Duration) error {
	if err := signal(mains, (*process.Process).Terminate); err != nil {
		return err
	}
	left := slices.Concat(mains, helpers)
	allEnded := func() (bool, error) {
		left = slices.DeleteFunc(left, ownProcess.hasEnded)
		return len(left) == 0, nil
	}
	if err := wait.Until(ctx, grace, "WhatsApp to end", allEnded); !errors.Is(err, wait.ErrTimeout) {
		return err
	}
	slog.Warn("WhatsApp did not end when asked, so it is killed", "waited", grace)
	if err := signal(left, (*process.Process).Kill); err != nil {
		return err
	}
	return wait.Until(ctx, killTimeout, fmt.Sprint("the end of the killed process ", left[0].pid), allEnded)
}

func signal(targets []ownProcess, send func(*process.Process) error) error {
	for _, target := range targets {
		if !target.isSame() {
			continue
		}
		if err := send(&process.Process{Pid: target.pid}); err != nil && target.isSame() {
			return fmt.Errorf("end process %d: %w", target.pid, err)
		}
	}
	return nil
}

// isSame reports whether the id still belongs to this process.
func (r ownProcess) isSame() bool {
	current := &process.Process{Pid: r.pid}
	executable, err := executableOf(current)
	return err == nil && executable == r.executable && isOwn(current)
}

func (r ownProcess) hasEnded() bool {
	current := &process.Process{Pid: r.pid}
	if executable, err := executableOf(current); err == nil && executable != "" {
		return executable != r.executable
	}
	// A process loses its executable a moment before it closes its files.
	status, err := current.Status()
	return err != nil || slices.Contains(status, process.Zombie)
}
