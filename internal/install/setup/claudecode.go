package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// claudeCode keeps its servers in a file that it rewrites as it runs, so only its own command changes them.
type claudeCode struct{}

func (claudeCode) path(o Options) string {
	return filepath.Join(cmp.Or(o.ClaudeDir, o.Home), ".claude.json")
}

func (c claudeCode) entries(o Options) (map[string]map[string]any, error) {
	path := c.path(o)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var file struct{ MCPServers map[string]map[string]any }
	if err := cmp.Or(err, json.Unmarshal(content, &file)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file.MCPServers, nil
}

func (claudeCode) settingsPath(o Options) string {
	return filepath.Join(cmp.Or(o.ClaudeDir, filepath.Join(o.Home, ".claude")), "settings.json")
}

func (c claudeCode) servers(o Options) (map[string]server, error) {
	entries, err := c.entries(o)
	return serversOf(entries, c.path(o)), err
}

func serversOf(entries map[string]map[string]any, file string) map[string]server {
	servers := map[string]server{}
	for name, entry := range entries {
		program, _ := entry["command"].(string)
		servers[name] = server{program, file}
	}
	return servers
}

// update puts our program and variables into a server's entry, and reports whether that changed it.
func (p *Plan) update(entry map[string]any, o Options) (changed bool) {
	changed = entry["command"] != o.Executable
	entry["command"] = o.Executable
	for name, value := range p.serverVariables(o) {
		variables, ok := entry["env"].(map[string]any)
		if !ok {
			variables = map[string]any{}
		}
		changed = changed || variables[name] != value
		variables[name], entry["env"] = value, variables
	}
	return changed
}

func (c claudeCode) add(p *Plan, o Options) error {
	entries, err := c.entries(o)
	if err != nil {
		return err
	}
	entry := entries[o.Name]
	exists := entry != nil
	if !exists {
		entry = map[string]any{"args": []string{"serve"}}
	}
	if p.update(entry, o) {
		encoded, err := json.Marshal(entry)
		if exists && err == nil {
			err = p.runClient("claude", "mcp", "remove", "--scope", "user", o.Name)
		}
		if err := cmp.Or(err, p.runClient("claude", "mcp", "add-json", "--scope", "user", o.Name, string(encoded))); err != nil {
			return err
		}
	}
	return p.editJSON(c.settingsPath(o), func(root object) error {
		permissions, err := root.ensure("permissions")
		if err != nil {
			return err
		}
		// An ask wins over every allow, so it is left out where the user has allowed that very tool.
		var allowed []string
		for _, tool := range o.WritingTools {
			if rule := claudeRule(o, tool); slices.Contains(permissions.texts(allow), rule) && !slices.Contains(permissions.texts(ask), rule) {
				allowed = append(allowed, tool)
			} else if err := permissions.addText(ask, rule); err != nil {
				return err
			}
		}
		if allowed != nil {
			p.note("By your own rules, Claude Code will allow these without asking: %s.", strings.Join(allowed, ", "))
		}
		return nil
	})
}

func claudeRule(o Options, tool string) string { return "mcp__" + o.Name + "__" + tool }

func (c claudeCode) remove(p *Plan, o Options) error {
	entries, err := c.entries(o)
	if entries[o.Name] != nil {
		err = p.runClient("claude", "mcp", "remove", "--scope", "user", o.Name)
	}
	if err != nil {
		return err
	}
	return p.editJSON(c.settingsPath(o), func(root object) error {
		for _, tool := range o.WritingTools {
			if root.child("permissions").removeText(ask, claudeRule(o, tool)) {
				root.removePath("permissions", ask)
			}
		}
		return nil
	})
}
