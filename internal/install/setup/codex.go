package setup

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// codex adds and removes servers by its own command, which has no flag for a tool's approval.
// Those rules are appended to its file afterwards.
type codex struct{}

func (codex) path(o Options) string {
	return filepath.Join(cmp.Or(o.CodexDir, filepath.Join(o.Home, ".codex")), "config.toml")
}

func (c codex) entries(o Options) (map[string]map[string]any, error) {
	content, err := read(c.path(o))
	if err != nil {
		return nil, err
	}
	return c.parse(o, content)
}

func (c codex) parse(o Options, content []byte) (map[string]map[string]any, error) {
	var file struct {
		Servers map[string]map[string]any `toml:"mcp_servers"`
	}
	if err := toml.Unmarshal(bytes.TrimPrefix(content, []byte(byteOrderMark)), &file); err != nil {
		return nil, fmt.Errorf("%s: %w", c.path(o), err)
	}
	return file.Servers, nil
}

func (c codex) servers(o Options) (map[string]server, error) {
	entries, err := c.entries(o)
	return serversOf(entries, c.path(o)), err
}

func (c codex) add(p *Plan, o Options) error {
	entries, err := c.entries(o)
	if err != nil {
		return err
	}
	entry := entries[o.Name]
	if entry == nil {
		entry = map[string]any{}
	}
	rules, _ := entry["tools"].(map[string]any)
	if p.update(entry, o) {
		if hasUserSettings(entry, o) {
			return fmt.Errorf("%s: `codex mcp add` would drop your own settings of %q. Give it the command %q there, and the variables %v, and run setup again",
				c.path(o), o.Name, o.Executable, p.serverVariables(o))
		}
		command := []string{"codex", "mcp", "add", o.Name}
		variables, _ := entry["env"].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(variables)) {
			command = append(command, "--env", fmt.Sprint(name, "=", variables[name]))
		}
		if err := p.runClient(append(command, "--", o.Executable, "serve")...); err != nil {
			return err
		}
		rules = nil
	}
	var added []byte
	for _, tool := range o.WritingTools {
		if rules[tool] == nil {
			added = fmt.Appendf(added, "\n[mcp_servers.%s.tools.%s]\napproval_mode = %q\n", o.Name, tool, codexAsks)
		} else if !asksInCodex(rules[tool]) {
			p.note("Codex keeps your own rule for %s.", tool)
		}
	}
	if added != nil {
		p.clientSteps = append(p.clientSteps, Step{"update", c.path(o), fileChange{after: added}.lines(), func(context.Context) error { return c.append(o, added) }})
	}
	return nil
}

const codexAsks = "prompt"

func asksInCodex(rule any) bool {
	settings, _ := rule.(map[string]any)
	return len(settings) == 1 && settings["approval_mode"] == codexAsks
}

// hasUserSettings reports whether an entry holds anything that setup would not write again.
func hasUserSettings(entry map[string]any, o Options) bool {
	rules, _ := entry["tools"].(map[string]any)
	for tool, rule := range rules {
		if !asksInCodex(rule) || !slices.Contains(o.WritingTools, tool) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(entry)), func(key string) bool {
		return !slices.Contains([]string{"command", "args", "env", "tools"}, key)
	})
}

func (c codex) append(o Options, rules []byte) error {
	before, err := read(c.path(o))
	if err != nil {
		return err
	}
	if bytes.Contains(before, []byte("\r\n")) {
		rules = []byte(strings.ReplaceAll(string(rules), "\n", "\r\n"))
	}
	after := slices.Concat(before, rules)
	if _, err := c.parse(o, after); err != nil {
		return fmt.Errorf("the rules that make Codex ask cannot be added to a server that is written as an inline table: %w", err)
	}
	return fileChange{c.path(o), before, after}.apply()
}

func (c codex) remove(p *Plan, o Options) error {
	entries, err := c.entries(o)
	if entries[o.Name] == nil {
		return err
	}
	return p.runClient("codex", "mcp", "remove", o.Name)
}
