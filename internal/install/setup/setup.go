// Package setup registers the server with MCP clients, the desktop's menu and
// systemd, and takes that back. It plans every change before it makes one.
package setup

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const commandTimeout = 2 * time.Minute

// Options is what to install, and where.
type Options struct {
	// Name is the server's name in clients, and the prefix of its tools there.
	Name       string
	Executable string
	// WritingTools are those that a client must ask about.
	WritingTools []string
	// Variables are the user's WA_MCP_ settings.
	Variables            map[string]string
	StateDir, ArchiveDir string
	// Archive enables and starts the units.
	Archive bool
	// Assistant says whether the service answers direct messages. Nil keeps it as it is.
	Assistant *bool

	// Clients are those that get the server. None means opencode.
	Clients []string
	// AppData is where desktop apps keep their settings. ClaudeDir and CodexDir are set when the user has moved them.
	Home, AppData, ClaudeDir, CodexDir string
	// OpencodeFile replaces opencode's global files.
	OpencodeFile         string
	ConfigHome, DataHome string
	DataDirs             []string
	// Linux adds the menu entry and the units.
	Linux bool
}

// Validate refuses options that make no sense.
func (o Options) Validate() error {
	for _, name := range o.Clients {
		if clients[name] == nil {
			return fmt.Errorf("--client: %q is not one of %s", name, strings.Join(ClientNames(), ", "))
		}
	}
	if o.OpencodeFile != "" && !slices.Contains(o.chosen(), Opencode) {
		return errors.New("--opencode-config needs --client opencode")
	}
	if !regexp.MustCompile(`^[A-Za-z][\w-]*$`).MatchString(o.Name) {
		return fmt.Errorf("--name: %q is not a letter followed by letters, digits, - and _", o.Name)
	}
	if o.Assistant != nil && !o.Linux {
		return errors.New("--assistant needs systemd: here, start `whatsapp-mcp archive run --assistant` at login yourself")
	}
	if o.Archive && !o.Linux {
		return errors.New("--archive needs systemd: here, start `whatsapp-mcp archive run` at login yourself")
	}
	return nil
}

// Plan is the commands to run before, the changes to files, and the commands to run after.
type Plan struct {
	before  [][]string
	changes []fileChange
	// clientSteps come after the changes, so that a client has its rules before it has the server.
	clientSteps []Step
	after       [][]string
	// recorded is what the settings file will hold.
	recorded map[string]string
	// ownVariables is set when the server has variables that the settings file does not share.
	ownVariables map[string]string
	Notes        []string
}

func (p *Plan) change(path string, before, after []byte) {
	if change := (fileChange{path, before, after}); change.isNeeded() {
		p.changes = append(p.changes, change)
	}
}

func (p *Plan) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Install plans the installation. It changes nothing.
func Install(o Options) (*Plan, error) {
	plan := &Plan{}
	second, err := o.hasSecondServer()
	if err != nil {
		return nil, err
	}
	// A second server is another account or another set of limits. Its variables must not reach the first.
	shared := o.Variables
	if second {
		shared, plan.ownVariables = nil, withoutSecretVariables(o.Variables)
	}
	if plan.recorded, err = plan.recordSettings(o, shared); err != nil {
		return nil, err
	}
	settings, err := config.Parse(plan.recorded)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.settingsPath(), err)
	}
	for _, name := range o.chosen() {
		if err := clients[name].add(plan, o); err != nil {
			return nil, err
		}
	}
	if !o.Linux {
		return plan, nil
	}
	return plan, errors.Join(plan.addToMenu(o, settings), plan.addUnits(o, settings))
}

// Undo plans the removal. It changes nothing, and leaves the archive and the login alone.
func Undo(o Options) (*Plan, error) {
	plan := &Plan{}
	remaining, err := plan.removeFromClients(o)
	if err != nil {
		return nil, err
	}
	if remaining != nil {
		plan.note("The server is still in %[1]s. `whatsapp-mcp setup --undo --client %[1]s` removes it there.", strings.Join(remaining, ","))
	}
	// Leaving one client takes nothing from the others.
	if remaining != nil && o.Clients != nil {
		return plan, nil
	}
	if err := plan.forgetSettings(o); err != nil || !o.Linux {
		return plan, err
	}
	plan.removeUnits(o)
	return plan, plan.restoreMenu(o, nil)
}

// Step is one thing that a plan does.
type Step struct {
	// Action is create, update, remove or run.
	Action string `json:"action"`
	// Target is a file or a command.
	Target string `json:"target"`
	// Lines go from the file (-) and come into it (+).
	Lines []string `json:"lines,omitempty"`

	run func(context.Context) error
}

// Run takes the step.
func (s Step) Run(ctx context.Context) error { return s.run(ctx) }

// Steps lists the plan in order.
func (p *Plan) Steps() []Step {
	steps := commandSteps(p.before)
	for _, change := range p.changes {
		steps = append(steps, Step{change.verb(), change.path, change.lines(), func(context.Context) error { return change.apply() }})
	}
	return append(append(steps, p.clientSteps...), commandSteps(p.after)...)
}

func commandSteps(commands [][]string) []Step {
	steps := make([]Step, len(commands))
	for i, command := range commands {
		steps[i] = commandStep(command)
	}
	return steps
}

func commandStep(command []string) Step {
	line := withoutSecrets(strings.Join(command, " "))
	return Step{Action: "run", Target: line, run: func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, commandTimeout)
		defer cancel()
		if output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", line, err, strings.TrimSpace(string(output)))
		}
		return nil
	}}
}
