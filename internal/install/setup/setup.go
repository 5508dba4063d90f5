// Package setup registers the server with opencode, the desktop's menu and
// systemd, and takes that back. It plans every change before it makes one.
package setup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/adrg/xdg"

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

	// OpencodeFile replaces opencode's global files.
	OpencodeFile         string
	ConfigHome, DataHome string
	DataDirs             []string
	// Linux adds the menu entry and the units.
	Linux bool
}

// Validate refuses options that make no sense.
func (o Options) Validate() error {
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
	after   [][]string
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
	files, err := readOpencode(o)
	if err != nil {
		return nil, err
	}
	// A second server is another account or another set of limits. Its variables must not reach the first.
	shared := o.Variables
	if hasSecondServer(files, o) {
		shared, plan.ownVariables = nil, withoutSecretVariables(o.Variables)
	}
	recorded, err := plan.recordSettings(o, shared)
	if err != nil {
		return nil, err
	}
	settings, err := config.Parse(recorded)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.settingsPath(), err)
	}
	if err := plan.addToOpencode(o, files, recorded); err != nil || !o.Linux {
		return plan, err
	}
	return plan, errors.Join(plan.addToMenu(o, settings), plan.addUnits(o, settings))
}

// Undo plans the removal. It changes nothing, and leaves the archive and the login alone.
func Undo(o Options) (*Plan, error) {
	plan := &Plan{}
	if err := errors.Join(plan.removeFromOpencode(o), plan.forgetSettings(o)); err != nil || !o.Linux {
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
	return append(steps, commandSteps(p.after)...)
}

func commandSteps(commands [][]string) []Step {
	steps := make([]Step, len(commands))
	for i, command := range commands {
		line := strings.Join(command, " ")
		steps[i] = Step{Action: "run", Target: line, run: func(ctx context.Context) error {
			ctx, cancel := context.WithTimeout(ctx, commandTimeout)
			defer cancel()
			if output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
				return fmt.Errorf("%s: %w\n%s", line, err, strings.TrimSpace(string(output)))
			}
			return nil
		}}
	}
	return steps
}

// Client is the configuration that most other MCP clients take.
func (p *Plan) Client(o Options) map[string]any {
	server := map[string]any{"command": o.Executable, "args": []string{"serve"}}
	variables := map[string]string{}
	maps.Copy(variables, p.ownVariables)
	// Many clients start a server with a bare environment, and it must still find the settings file.
	if o.ConfigHome != filepath.Join(xdg.Home, ".config") {
		variables["XDG_CONFIG_HOME"] = o.ConfigHome
	}
	if len(variables) > 0 {
		server["env"] = variables
	}
	return map[string]any{"mcpServers": map[string]any{o.Name: server}}
}
