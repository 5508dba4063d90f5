package setup

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"
)

// serverFile is a client that keeps its servers in one object of a JSON file.
// These clients ask before a tool until the user tells them not to.
type serverFile struct {
	path func(Options) string
	key  string
}

var (
	claudeDesktop = serverFile{func(o Options) string { return filepath.Join(o.AppData, "Claude", "claude_desktop_config.json") }, "mcpServers"}
	cursor        = serverFile{func(o Options) string { return filepath.Join(o.Home, ".cursor", "mcp.json") }, "mcpServers"}
	vscodeFile    = serverFile{func(o Options) string { return filepath.Join(o.AppData, "Code", "User", "mcp.json") }, "servers"}
)

func (s serverFile) servers(o Options) (map[string]server, error) {
	file, err := readJSON(s.path(o))
	if err != nil {
		return nil, err
	}
	servers, programs := file.root.child(s.key), map[string]server{}
	for _, member := range servers.members() {
		programs[nameOf(member)] = server{textOf(servers.child(nameOf(member)).get("command")), file.path}
	}
	return programs, nil
}

func (s serverFile) add(p *Plan, o Options) error {
	return p.editJSON(s.path(o), func(root object) error {
		server, err := root.ensurePath(s.key, o.Name)
		if err != nil {
			return err
		}
		if server.get("command") == nil {
			server.set("command", hujson.String(o.Executable))
			server.set("args", &hujson.Array{Elements: []hujson.Value{{Value: hujson.String("serve")}}})
		} else if textOf(server.get("command")) != o.Executable {
			server.set("command", hujson.String(o.Executable))
		}
		return setVariables(server, "env", p.serverVariables(o))
	})
}

func setVariables(server object, key string, variables map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		environment, err := server.ensure(key)
		if err != nil {
			return err
		}
		environment.set(name, hujson.String(variables[name]))
	}
	return nil
}

func (s serverFile) remove(p *Plan, o Options) error {
	return p.editJSON(s.path(o), func(root object) error {
		root.removePath(s.key, o.Name)
		return nil
	})
}

// vscode has a command that adds a server, and none that changes or removes one.
type vscode struct{ serverFile }

func (v vscode) add(p *Plan, o Options) error {
	file, err := readJSON(v.path(o))
	if err != nil {
		return err
	}
	// The command writes the file anew, without its comments.
	plain := file.before == nil || json.Valid(file.before)
	if _, missing := exec.LookPath("code"); missing != nil || !plain || file.root.child(v.key).get(o.Name) != nil {
		return v.serverFile.add(p, o)
	}
	server := p.serverEntry(o)
	server["name"] = o.Name
	encoded, err := json.Marshal(server)
	if err != nil {
		return err
	}
	return p.runClient("code", "--add-mcp", string(encoded))
}

type jsonFile struct {
	path   string
	before []byte
	*document
}

// readJSON returns an empty object for a file that does not exist.
func readJSON(path string) (jsonFile, error) {
	content, err := read(path)
	if err != nil {
		return jsonFile{}, err
	}
	doc, err := parseDocument(content)
	if err != nil {
		return jsonFile{}, fmt.Errorf("%s: %w", path, err)
	}
	return jsonFile{path, content, doc}, nil
}

// editJSON plans an edit. A file that the edit leaves with nothing in it is removed.
func (p *Plan) editJSON(path string, edit func(root object) error) error {
	file, err := readJSON(path)
	if err != nil {
		return err
	}
	unedited := string(file.bytes())
	if err := edit(file.root); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	switch after := file.bytes(); {
	case string(after) == unedited:
	case string(after) == "{}\n" && !isLink(path):
		p.change(path, file.before, nil)
	default:
		p.change(path, file.before, after)
	}
	return nil
}
