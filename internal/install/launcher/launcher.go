// Package launcher gets WhatsApp running with its CDP port open, exactly once.
package launcher

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const stopGrace = 10 * time.Second

// Launch returns once the endpoint answers. Launches take turns, so a later
// one finds what an earlier one started.
func Launch(ctx context.Context, settings config.Config, links []string) (Plan, error) {
	return launch(ctx, settings, links, stopGrace)
}

func launch(ctx context.Context, settings config.Config, links []string, grace time.Duration) (plan Plan, err error) {
	stateDir, timeout := string(settings.StateDir), settings.Launcher.LaunchWait.Duration()
	if err := os.MkdirAll(stateDir, 0o700); err != nil {
		return Plan{}, err
	}
	lock := flock.New(filepath.Join(stateDir, "launch.lock"))
	if err := wait.Until(ctx, 2*(grace+killTimeout+timeout), "another launch to end", lock.TryLock); err != nil {
		return Plan{}, err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	if plan, err = Check(ctx, settings, links); err != nil || plan.Action == None {
		return plan, err
	}
	if plan.Action == Restart {
		if err := stop(ctx, plan.mains, plan.helpers, grace); err != nil {
			return plan, err
		}
	}
	var failed <-chan error
	logPath := filepath.Join(stateDir, "launch.log")
	if plan.Action != Wait {
		if failed, err = start(plan.Command, plan.Program.Profile, logPath); err != nil {
			return plan, err
		}
	}
	err = wait.Until(ctx, timeout, "the endpoint", func() (bool, error) {
		select {
		case err := <-failed:
			return false, err
		default:
			_, err := cdp.Targets(ctx, plan.Endpoint)
			return err == nil, nil
		}
	})
	if errors.Is(err, wait.ErrTimeout) {
		err = fmt.Errorf("%s did not answer on %s within %s (WA_MCP_WAIT_LAUNCH_MS). Close its window and launch again; %s has its output",
			plan.Program.Path, plan.Endpoint, timeout, logPath)
	}
	return plan, err
}
