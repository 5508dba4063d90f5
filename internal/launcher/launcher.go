// Package launcher gets WhatsApp running with its CDP port open, exactly once.
package launcher

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const (
	pollInterval = 50 * time.Millisecond
	stopGrace    = 10 * time.Second
)

// Action is what a launch does.
type Action string

// The actions.
const (
	// None means that the endpoint already answers.
	None Action = "none"
	// Wait means that WhatsApp has the flag but does not answer yet.
	Wait    Action = "wait"
	Start   Action = "start"
	Restart Action = "restart"
)

// Plan is what a launch would do, or did.
type Plan struct {
	Action   Action  `json:"action"`
	Endpoint string  `json:"endpoint"`
	Program  Program `json:"program,omitzero"`
	// PIDs are the main processes that were found running.
	PIDs    []int32  `json:"pids,omitempty"`
	Command []string `json:"command,omitempty"`
	// NoSandbox is why Command turns the sandbox off.
	NoSandbox string `json:"noSandbox,omitempty"`

	mains, helpers []running
}

// Check returns what Launch would do, and changes nothing.
func Check(ctx context.Context, settings config.Config, links []string) (Plan, error) {
	if err := Validate(settings, links); err != nil {
		return Plan{}, err
	}
	plan := Plan{Action: None, Endpoint: settings.CDPAddress()}
	targets, err := cdp.Targets(ctx, plan.Endpoint)
	if err != nil && !errors.Is(err, cdp.ErrUnreachable) {
		return Plan{}, err
	}
	answers := err == nil
	if slices.ContainsFunc(targets, func(target cdp.Target) bool { return isWhatsApp(target.URL) }) {
		return plan, nil
	}

	if plan.Program, err = Find(settings); err != nil {
		return Plan{}, err
	}
	own, err := ownProcesses(ctx)
	if err != nil {
		return Plan{}, err
	}
	holder := lockHolder(plan.Program.Profile)
	plan.mains = plan.Program.instances(own, holder)
	for _, other := range own {
		if len(plan.mains) == 0 && other.pid == holder && other.usesProfile(plan.Program.Profile) {
			if !other.hasPort(settings.CDPPort) {
				return Plan{}, fmt.Errorf("%s (process %d) has the profile %s open without the CDP port. It is not %s, so close it yourself and launch again",
					other.executable, other.pid, plan.Program.Profile, plan.Program.Path)
			}
			plan.mains = []running{other}
		}
	}
	for _, main := range plan.mains {
		plan.PIDs = append(plan.PIDs, main.pid)
	}
	if slices.ContainsFunc(plan.mains, func(main running) bool { return main.hasPort(settings.CDPPort) }) {
		if !answers {
			plan.Action = Wait
		}
		return plan, nil
	}

	// Found out now, so that a working window is not closed for nothing.
	if err := checkFree(settings.CDPPort); err != nil {
		return Plan{}, err
	}
	plan.Action = Start
	if len(plan.mains) > 0 {
		plan.Action, plan.helpers = Restart, helpers(own, plan.mains)
	}
	plan.NoSandbox = plan.Program.sandboxObstacle(os.Geteuid() == 0)
	plan.Command = append([]string{plan.Program.Path},
		plan.Program.arguments(settings.CDPPort, plan.NoSandbox == "", settings.Launcher.LaunchFlags, links)...)
	return plan, nil
}

func checkFree(port int) error {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return fmt.Errorf("port %d is taken by something that does not show WhatsApp: close that, or set WA_MCP_CDP_PORT to a free port: %w", port, err)
	}
	return listener.Close()
}

// Launch returns once the endpoint answers. Launches take turns, so a later
// one finds what an earlier one started.
func Launch(ctx context.Context, settings config.Config, links []string) (Plan, error) {
	return launch(ctx, settings, links, stopGrace)
}

func launch(ctx context.Context, settings config.Config, links []string, grace time.Duration) (plan Plan, err error) {
	stateDir, wait := string(settings.StateDir), settings.Launcher.LaunchWait.Duration()
	if err := os.MkdirAll(stateDir, 0o700); err != nil {
		return Plan{}, err
	}
	lock := flock.New(filepath.Join(stateDir, "launch.lock"))
	if err := poll(ctx, 2*(grace+killTimeout+wait), func(context.Context) (bool, error) { return lock.TryLock() }); err != nil {
		return Plan{}, fmt.Errorf("wait for another launch: %w", err)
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
	err = poll(ctx, wait, func(ctx context.Context) (bool, error) {
		select {
		case err := <-failed:
			return false, err
		default:
			_, err := cdp.Targets(ctx, plan.Endpoint)
			return err == nil, nil
		}
	})
	if errors.Is(err, errTimeout) {
		err = fmt.Errorf("%s did not answer on %s within %s (WA_MCP_WAIT_LAUNCH_MS). Close its window and launch again; %s has its output",
			plan.Program.Path, plan.Endpoint, wait, logPath)
	}
	return plan, err
}

var errTimeout = errors.New("timed out")

func poll(ctx context.Context, timeout time.Duration, done func(context.Context) (bool, error)) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errTimeout)
	defer cancel()
	for {
		if ok, err := done(ctx); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pollInterval):
		}
	}
}
