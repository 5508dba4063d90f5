package setup

import (
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
)

// Opencode is the client that setup serves when none is named.
const Opencode = "opencode"

// client is an MCP client whose configuration setup can change.
type client interface {
	servers(Options) (map[string]server, error)
	add(*Plan, Options) error
	remove(*Plan, Options) error
}

// server is an entry in a client's file. One that is reached by URL has no program.
type server struct{ program, file string }

var clients = map[string]client{
	Opencode:         opencode{},
	"claude-code":    claudeCode{},
	"claude-desktop": claudeDesktop,
	"codex":          codex{},
	"cursor":         cursor,
	"vscode":         vscode{vscodeFile},
}

// ClientNames lists what --client takes.
func ClientNames() []string { return slices.Sorted(maps.Keys(clients)) }

// chosen returns the clients to set up, each once.
func (o Options) chosen() []string {
	if len(o.Clients) == 0 {
		return []string{Opencode}
	}
	return slices.Compact(slices.Sorted(slices.Values(o.Clients)))
}

func (s server) isOurs(o Options) bool {
	return s.program == o.Executable || strings.TrimSuffix(filepath.Base(s.program), ".exe") == "whatsapp-mcp"
}

// hasSecondServer reports whether a chosen client also runs this program under another
// name. It refuses a name that is taken by another program.
func (o Options) hasSecondServer() (second bool, _ error) {
	for _, client := range o.chosen() {
		servers, err := clients[client].servers(o)
		if err != nil {
			return false, err
		}
		for name, server := range servers {
			if name == o.Name && !server.isOurs(o) {
				return false, fmt.Errorf("%s: the server %q runs another program: remove it, or choose another name with --name", server.file, name)
			}
			second = second || name != o.Name && server.isOurs(o)
		}
	}
	return second, nil
}

// removeFromClients returns the other clients that still have the server.
func (p *Plan) removeFromClients(o Options) (remaining []string, _ error) {
	for _, name := range ClientNames() {
		servers, err := clients[name].servers(o)
		server, has := servers[o.Name]
		switch chosen := slices.Contains(o.chosen(), name); {
		case err != nil && chosen:
			return nil, err
		case err != nil:
			p.note("Could not tell whether %s has the server: %v.", name, err)
		case chosen && has && !server.isOurs(o):
			p.note("%s's server %q runs another program, and stays.", name, o.Name)
		case chosen:
			if err := clients[name].remove(p, o); err != nil {
				return nil, err
			}
		case has && server.isOurs(o):
			remaining = append(remaining, name)
		}
	}
	return remaining, nil
}

// serverVariables are those that the server's entry needs in a client other than opencode.
func (p *Plan) serverVariables(o Options) map[string]string {
	variables := map[string]string{}
	maps.Copy(variables, p.ownVariables)
	// Many clients start a server with a bare environment, and it must still find the settings file.
	if o.ConfigHome != filepath.Join(xdg.Home, ".config") {
		variables["XDG_CONFIG_HOME"] = o.ConfigHome
	}
	return variables
}

// serverEntry is the server as most clients describe one.
func (p *Plan) serverEntry(o Options) map[string]any {
	server := map[string]any{"command": o.Executable, "args": []string{"serve"}}
	if variables := p.serverVariables(o); len(variables) > 0 {
		server["env"] = variables
	}
	return server
}

// Client is the configuration that most other MCP clients take.
func (p *Plan) Client(o Options) map[string]any {
	return map[string]any{"mcpServers": map[string]any{o.Name: p.serverEntry(o)}}
}

// runClient adds a command of the client's own, which must be installed.
func (p *Plan) runClient(command ...string) error {
	if _, err := exec.LookPath(command[0]); err != nil {
		return fmt.Errorf("the client's own command is needed: %w", err)
	}
	p.clientSteps = append(p.clientSteps, commandStep(command))
	return nil
}
