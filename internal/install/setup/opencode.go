package setup

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const newOpencodeFile = "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n"

type opencode struct{}

// readOpencode returns the files in the order in which opencode merges them,
// or a new one if there is none.
func readOpencode(o Options) ([]jsonFile, error) {
	dir := filepath.Join(o.ConfigHome, "opencode")
	fresh := filepath.Join(dir, "opencode.json")
	paths := []string{filepath.Join(dir, "config.json"), fresh, fresh + "c"}
	if o.OpencodeFile != "" {
		fresh, paths = o.OpencodeFile, []string{o.OpencodeFile}
	}
	var files []jsonFile
	for _, path := range paths {
		file, err := readJSON(path)
		if err != nil {
			return nil, err
		}
		if file.before != nil {
			files = append(files, file)
		}
	}
	if len(files) > 0 {
		return files, nil
	}
	doc, err := parseDocument([]byte(newOpencodeFile))
	return []jsonFile{{fresh, nil, doc}}, err
}

func rootsOf(files []jsonFile) []object {
	roots := make([]object, len(files))
	for i, file := range files {
		roots[i] = file.root
	}
	return roots
}

func (opencode) servers(o Options) (map[string]server, error) {
	files, err := readOpencode(o)
	programs := map[string]server{}
	for _, file := range files {
		servers := file.root.child("mcp")
		for _, member := range servers.members() {
			// An entry may only switch on or off a server that another file describes.
			name, entry := nameOf(member), servers.child(nameOf(member))
			if earlier, seen := programs[name]; (!seen || earlier.isOurs(o)) && (entry.get("command") != nil || entry.get("url") != nil) {
				programs[name] = server{textOf(programOf(entry)), file.path}
			}
		}
	}
	return programs, err
}

// UnaskedInOpencode returns, with their prefixes, the writing tools that opencode's
// global rules let any server of this program run without asking.
func UnaskedInOpencode(o Options) (unasked []string, _ error) {
	servers, err := opencode{}.servers(o)
	if err != nil {
		return nil, err
	}
	files, err := readOpencode(o)
	rules := rulesOf(rootsOf(files)...)
	for _, server := range slices.Sorted(maps.Keys(servers)) {
		for _, tool := range o.WritingTools {
			if action := winningRule(rules, server+"_"+tool).action; servers[server].isOurs(o) && action != ask && action != deny {
				unasked = append(unasked, server+"_"+tool)
			}
		}
	}
	return unasked, err
}

func (opencode) add(p *Plan, o Options) error {
	files, err := readOpencode(o)
	if err != nil {
		return err
	}
	roots := rootsOf(files)
	last := files[len(files)-1]
	if err := addServer(last.root, o, p.ownVariables); err != nil {
		return fmt.Errorf("%s: %w", last.path, err)
	}
	for _, tool := range o.WritingTools {
		if err := errors.Join(askBefore(o.Name+"_"+tool, roots), denyToExplore(o.Name+"_"+tool, roots)); err != nil {
			return fmt.Errorf("%s: %w", last.path, err)
		}
	}
	p.notePermissions(roots, o)
	if textOf(last.root.child("mcp").child(o.Name).get("enabled")) == "false" {
		p.note("The server stays off in opencode: %s has \"enabled\": false.", last.path)
	}
	for _, file := range files {
		if p.ownVariables == nil {
			p.dropRecordedVariables(file, o)
		}
		p.change(file.path, file.before, file.bytes())
	}
	return nil
}

// dropRecordedVariables removes the copies of settings that earlier releases put into
// the server's entry. They would win over every later edit of the settings file.
func (p *Plan) dropRecordedVariables(file jsonFile, o Options) {
	server := file.root.child("mcp").child(o.Name)
	for _, member := range slices.Clone(server.child("environment").members()) {
		name := nameOf(member)
		if !strings.HasPrefix(name, config.Prefix) {
			continue
		}
		if o.Variables[name] != "" || p.recorded[name] == textOf(&member.Value) {
			server.removePath("environment", name)
		} else {
			p.note("opencode has its own %s in %s, which wins over %s. Delete it there to use the settings file.", name, file.path, o.settingsPath())
		}
	}
}

// programOf returns the first word of a server's command, if it has one.
func programOf(server object) *hujson.Value {
	if command := server.get("command"); command != nil {
		if words, ok := command.Value.(*hujson.Array); ok && len(words.Elements) > 0 {
			return &words.Elements[0]
		}
	}
	return nil
}

// addServer keeps what the user has put into the entry.
func addServer(root object, o Options, variables map[string]string) error {
	server, err := root.ensurePath("mcp", o.Name)
	if err != nil {
		return err
	}
	server.set("type", hujson.String("local"))
	if program := programOf(server); program != nil {
		program.Value = hujson.String(o.Executable)
	} else {
		server.set("command", &hujson.Array{Elements: []hujson.Value{{Value: hujson.String(o.Executable)}}})
	}
	if server.get("enabled") == nil {
		server.set("enabled", hujson.Bool(true))
	}
	return setVariables(server, "environment", variables)
}

// askBefore makes the tool's rule the last one that matches, because that one
// wins. It never loosens a denial, and keeps a rule that names the tool and wins.
func askBefore(tool string, roots []object) error {
	root, rules := roots[len(roots)-1], rulesOf(roots...)
	named := slices.ContainsFunc(roots, func(each object) bool { return each.child("permission").get(tool) != nil })
	if winner := winningRule(rules, tool); winner.action == deny || named && winner.pattern == tool {
		return nil
	}
	action := ask
	if slices.Contains(rules, rule{tool, deny}) {
		action = deny
	}
	forAll := textOf(root.get("permission"))
	if forAll == allow || forAll == ask || forAll == deny {
		root.set("permission", &hujson.Object{})
		root.child("permission").set("*", hujson.String(forAll))
	}
	permission, err := root.ensure("permission")
	if err != nil {
		return err
	}
	for _, each := range roots {
		each.child("permission").remove(tool) // opencode would keep a repeated rule in its earlier place.
	}
	permission.set(tool, hujson.String(action))
	return nil
}

// denyToExplore keeps the tool from opencode's read-only agent. Global rules come after
// that agent's built-in "*": "deny", so the rule of askBefore would hand the tool to it.
func denyToExplore(tool string, roots []object) error {
	explore := make([]object, len(roots))
	for i, root := range roots {
		explore[i] = root.child("agent").child("explore")
	}
	if winningRule(rulesOf(explore...), tool).action != "" {
		return nil // The user, or an earlier run, has decided for this agent.
	}
	section, err := roots[len(roots)-1].ensurePath("agent", "explore", "permission")
	if err != nil {
		return err
	}
	section.set(tool, hujson.String(deny))
	return nil
}

// notePermissions tells the user where their own rules keep opencode from asking.
func (p *Plan) notePermissions(roots []object, o Options) {
	report := func(subject string, rules []rule, actions ...string) {
		for _, action := range actions {
			var tools []string
			for _, tool := range o.WritingTools {
				if winningRule(rules, o.Name+"_"+tool).action == action {
					tools = append(tools, tool)
				}
			}
			if len(tools) > 0 {
				p.note("By your own rules, %s will %s these without asking: %s.", subject, action, strings.Join(tools, ", "))
			}
		}
	}
	report("opencode", rulesOf(roots...), allow, deny)
	agents := map[string][]object{}
	for _, root := range roots {
		for _, member := range root.child("agent").members() {
			agents[nameOf(member)] = append(agents[nameOf(member)], root.child("agent").child(nameOf(member)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(agents)) {
		report(fmt.Sprintf("opencode's agent %q", name), rulesOf(agents[name]...), allow)
	}
}

func (opencode) remove(p *Plan, o Options) error {
	files, err := readOpencode(o)
	if err != nil {
		return err
	}
	for _, file := range files {
		file.root.removePath("mcp", o.Name)
		for _, tool := range o.WritingTools {
			name := o.Name + "_" + tool
			if textOf(file.root.child("permission").get(name)) == ask {
				file.root.removePath("permission", name)
			}
			if textOf(file.root.child("agent").child("explore").child("permission").get(name)) == deny {
				file.root.removePath("agent", "explore", "permission", name)
			}
		}
		after := file.bytes()
		if string(after) == newOpencodeFile && string(file.before) != newOpencodeFile && !isLink(file.path) {
			after = nil
		}
		p.change(file.path, file.before, after)
	}
	return nil
}
