package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// withCommands puts programs of these names, and no others, on PATH.
func withCommands(t *testing.T, names ...string) {
	dir := t.TempDir()
	for _, name := range names {
		write(t, filepath.Join(dir, name), "#!/bin/sh\n")
	}
	t.Setenv("PATH", dir)
}

func clientHome(t *testing.T, clients ...string) Options {
	o := newHome(t)
	o.Clients, o.Linux = clients, false
	must(t, os.MkdirAll(o.Home, 0o700))
	return o
}

// commandsOf leaves out the variable that a home in another place needs.
func commandsOf(plan *Plan, o Options) (commands []string) {
	moved := strings.NewReplacer(`,"env":{"XDG_CONFIG_HOME":"`+o.ConfigHome+`"}`, "", " --env XDG_CONFIG_HOME="+o.ConfigHome, "", o.Home, "~")
	for _, step := range plan.clientSteps {
		commands = append(commands, moved.Replace(step.Target))
	}
	return commands
}

func TestAClientsFileKeepsWhatTheUserWroteUntilUndone(t *testing.T) {
	withCommands(t, "code", "claude")
	for _, c := range []struct{ client, path, content, want string }{
		{"cursor", ".cursor/mcp.json", "", `"args": ["serve"]`},
		{"cursor", ".cursor/mcp.json", "\uFEFF{\r\n\t\"mcpServers\": {\r\n\t\t\"git\": {\"command\": \"git\"}\r\n\t}\r\n}\r\n", "\t\t\t\"command\": \"/usr/bin/whatsapp-mcp\",\r\n"},
		{"claude-desktop", "config/Claude/claude_desktop_config.json", "{\n  \"preferences\": {\"theme\": \"dark\"}\n}\n", `"mcpServers"`},
		{"vscode", "config/Code/User/mcp.json", "{\n  // mine\n  \"servers\": {\n    \"a\": {\"url\": \"x\"}, // also\n  },\n}", `"whatsapp"`},
		{"claude-code", ".claude/settings.json", "", "\"ask\": [\n      \"mcp__whatsapp__send\",\n      \"mcp__whatsapp__clear\"\n    ]"},
		{"claude-code", ".claude/settings.json", "{\"permissions\": {\"ask\": [\n  \"Bash\" // mine\n]}}", `"Bash", // mine`},
		{"claude-code", ".claude/settings.json", "{\n  \"permissions\": {\n    \"allow\": [\"mcp__whatsapp\", \"mcp__whatsapp__clear\"]\n  }\n}", "[\n      \"mcp__whatsapp__send\"\n    ]"},
	} {
		o := clientHome(t, c.client)
		path := filepath.Join(o.Home, c.path)
		if c.content != "" {
			write(t, path, c.content)
		}
		before := filesOf(t, o)
		run(t, Install, o)
		if got := contentOf(t, path); !strings.Contains(got, c.want) || len(filesOf(t, o)) != 2 {
			t.Errorf("%s wrote %d files, and\n%s", c.client, len(filesOf(t, o)), got)
		}
		if again := run(t, Install, o); again.changes != nil {
			t.Errorf("%s: a second run changed %s", c.client, again.changes[0].path)
		}
		run(t, Undo, o)
		if diff := cmp.Diff(before, filesOf(t, o)); diff != "" {
			t.Errorf("%s after undo:\n%s", c.client, diff)
		}
	}
}

func TestAClientsOwnCommandAddsAndRemovesTheServer(t *testing.T) {
	withCommands(t, "code", "claude", "codex")
	const claude, codex = ".claude.json", ".codex/config.toml"
	const codexEntry = "[mcp_servers.whatsapp]\ncommand = '/old/whatsapp-mcp'\n"
	for _, c := range []struct {
		client, path, content string
		install, undo         []string
		refusal               string
	}{
		{client: "vscode", install: []string{`code --add-mcp {"args":["serve"],"command":"/usr/bin/whatsapp-mcp","name":"whatsapp"}`}},
		{client: "claude-code", install: []string{`claude mcp add-json --scope user whatsapp {"args":["serve"],"command":"/usr/bin/whatsapp-mcp"}`}},
		{
			client: "claude-code", path: claude, content: `{"mcpServers": {"whatsapp": {"command": "/old/whatsapp-mcp", "timeout": 9}}}`,
			install: []string{"claude mcp remove --scope user whatsapp", `claude mcp add-json --scope user whatsapp {"command":"/usr/bin/whatsapp-mcp","timeout":9}`},
			undo:    []string{"claude mcp remove --scope user whatsapp"},
		},
		{client: "claude-code", path: claude, content: `{"mcpServers": {"whatsapp": {"command": "uv"}}}`, refusal: "runs another program"},
		{
			client: "codex", path: codex, content: "\uFEFF" + codexEntry,
			install: []string{"codex mcp add whatsapp -- /usr/bin/whatsapp-mcp serve", "~/" + codex}, undo: []string{"codex mcp remove whatsapp"},
		},
		{client: "codex", path: codex, content: codexEntry + "enabled = false\n", refusal: "would drop your own settings", undo: []string{"codex mcp remove whatsapp"}},
	} {
		o := clientHome(t, c.client)
		if c.path != "" {
			write(t, filepath.Join(o.Home, c.path), c.content)
		}
		if plan, err := Install(o); c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s: got %v, want %s", c.content, err, c.refusal)
			}
		} else if must(t, err); !cmp.Equal(c.install, commandsOf(plan, o)) {
			t.Errorf("%s runs %q", c.client, commandsOf(plan, o))
		}
		if got := commandsOf(run(t, Undo, o), o); !cmp.Equal(c.undo, got) {
			t.Errorf("%s is undone by %q", c.client, got)
		}
	}
}

func TestCodexGetsARuleForEachToolThatHasNone(t *testing.T) {
	withCommands(t)
	o := clientHome(t, "codex")
	path := filepath.Join(o.Home, ".codex/config.toml")
	before := "# mine\n[mcp_servers.whatsapp]\ncommand = '/usr/bin/whatsapp-mcp'\nenv.XDG_CONFIG_HOME = '" + o.ConfigHome + "'\ntools.clear.approval_mode = 'approve'"
	write(t, path, before)
	for range 2 {
		for _, step := range run(t, Install, o).clientSteps {
			must(t, step.Run(t.Context()))
		}
	}
	if diff := cmp.Diff(before+"\n[mcp_servers.whatsapp.tools.send]\napproval_mode = \"prompt\"\n", contentOf(t, path)); diff != "" {
		t.Error(diff)
	}
}

func TestAMissingClientIsNamed(t *testing.T) {
	withCommands(t)
	if _, err := Install(clientHome(t, "cursor", "codex")); err == nil || !strings.Contains(err.Error(), `"codex"`) {
		t.Errorf("got %v", err)
	}
}

func TestLeavingOneClientTakesNothingFromAnother(t *testing.T) {
	o := clientHome(t, "cursor")
	o.Linux = true
	run(t, Install, o)
	want := filesOf(t, o)
	o.Clients = []string{Opencode, "claude-desktop"}
	run(t, Install, o)
	run(t, Undo, o)
	if diff := cmp.Diff(want, filesOf(t, o)); diff != "" {
		t.Error(diff)
	}
}

func TestToolsOfALaterReleaseAreNamedUntilSetupRunsAgain(t *testing.T) {
	o := clientHome(t)
	expect := func(want ...string) {
		t.Helper()
		got, err := UnaskedInOpencode(o)
		if must(t, err); !cmp.Equal(want, got) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect()
	run(t, Install, o)
	o.WritingTools = append(o.WritingTools, "edit", "forward")
	expect("whatsapp_edit", "whatsapp_forward")
	run(t, Install, o)
	expect()
}
