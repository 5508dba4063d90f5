package launcher

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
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

	mains, helpers []ownProcess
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
	own, err := listOwnProcesses(ctx)
	if err != nil {
		return Plan{}, err
	}
	if plan.mains, err = plan.Program.onProfile(own, settings.CDPPort); err != nil {
		return Plan{}, err
	}
	for _, main := range plan.mains {
		plan.PIDs = append(plan.PIDs, main.pid)
	}
	if slices.ContainsFunc(plan.mains, func(main ownProcess) bool { return main.hasPort(settings.CDPPort) }) {
		if !answers {
			plan.Action = Wait
		}
		return plan, nil
	}

	// The port is checked first, so that a working window is not closed for nothing.
	if err := checkFree(settings.CDPPort); err != nil {
		return Plan{}, err
	}
	plan.Action = Start
	if len(plan.mains) > 0 {
		plan.Action, plan.helpers = Restart, helpers(own, plan.mains)
	} else if err := plan.Program.checkNoOtherCopy(own); err != nil {
		return Plan{}, err
	}
	plan.NoSandbox = plan.Program.sandboxObstacle(os.Geteuid() == 0)
	plan.Command = append([]string{plan.Program.Path},
		plan.Program.arguments(settings.CDPPort, plan.NoSandbox == "", settings.Launcher.LaunchFlags, links)...)
	return plan, nil
}

// onProfile returns the program's instances or, with none, another browser that has
// its profile open with the port. One that has it without the port is not ours to end.
func (p Program) onProfile(own []ownProcess, port int) ([]ownProcess, error) {
	owner := profileOwner(own, p.Profile)
	mains := p.instances(own, owner)
	at := slices.IndexFunc(own, func(r ownProcess) bool { return r.pid == owner && r.usesProfile(p.Profile) })
	switch {
	case len(mains) > 0 || at < 0:
		return mains, nil
	case !own[at].hasPort(port):
		return nil, fmt.Errorf("%s (process %d) has the profile %s open without the CDP port. It is not %s, so close it yourself and launch again",
			own[at].executable, owner, p.Profile, p.Path)
	}
	return []ownProcess{own[at]}, nil
}

// checkNoOtherCopy refuses to start the app while a WhatsApp app runs on its usual profile
// from another path. A wrapper script, an AppImage or a second copy may open that same profile.
func (p Program) checkNoOtherCopy(own []ownProcess) error {
	if p.Electron && p.Profile != "" || !p.Electron && !p.mayStartApp {
		return nil
	}
	for _, r := range own {
		if mentionsWhatsApp(filepath.Base(r.executable)) && r.isElectronApp() && r.usesProfile("") {
			return fmt.Errorf("WhatsApp already runs as %[1]s (process %[2]d), and %[3]s could start a second instance on its profile. Close it, or restart it with --app %[1]q",
				r.executable, r.pid, p.Path)
		}
	}
	return nil
}

func checkFree(port int) error {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return fmt.Errorf("port %d is taken by something that does not show WhatsApp: close that, or set WA_MCP_CDP_PORT to a free port: %w", port, err)
	}
	return listener.Close()
}
