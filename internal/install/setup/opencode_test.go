package setup

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tailscale/hujson"
)

func opencodeWith(t *testing.T, content string) (Options, string) {
	o := newHome(t)
	o.Linux = false
	path := filepath.Join(o.ConfigHome, "opencode", "opencode.jsonc")
	write(t, path, content)
	return o, path
}

func meaning(t *testing.T, content string) (value map[string]any) {
	t.Helper()
	standard, err := hujson.Standardize([]byte(strings.TrimPrefix(content, byteOrderMark) + "\n"))
	must(t, err)
	must(t, json.Unmarshal(standard, &value))
	return value
}

const usersFile = `// mine
{
	"model": "a//b", /* kept */
	"mcp": {
		"other": {"type": "remote", "url": "https://x.example"}, // work
	},
	"permission": {
		"*": "allow" // all of it
	}
} // end`

func TestOpencodeFileKeepsItsLayout(t *testing.T) {
	o, path := opencodeWith(t, usersFile)
	o.Variables = map[string]string{"WA_MCP_CDP_PORT": "40001", "WA_MCP_MODEL_KEY": "hidden"}
	run(t, Install, o)
	const want = `// mine
{
	"model": "a//b", /* kept */
	"mcp": {
		"other": {"type": "remote", "url": "https://x.example"}, // work
		"whatsapp": {
			"type": "local",
			"command": ["/usr/bin/whatsapp-mcp"],
			"enabled": true
		},
	},
	"permission": {
		"*": "allow", // all of it
		"whatsapp_send": "ask",
		"whatsapp_clear": "ask"
	},
	"agent": {
		"explore": {
			"permission": {
				"whatsapp_send": "deny",
				"whatsapp_clear": "deny"
			}
		}
	}
} // end`
	if diff := cmp.Diff(want, contentOf(t, path)); diff != "" {
		t.Error(diff)
	}
}

var savedForms = map[string]string{
	"comments":        usersFile,
	"BOM and CRLF":    byteOrderMark + strings.ReplaceAll(usersFile, "\n", "\r\n"),
	"one line":        `{"model":"é"}`,
	"empty object":    "{}\n",
	"trailing comma":  "{\n  \"model\": \"x\",\n}\n",
	"comment inside":  "{\n  // nothing yet\n}\n",
	"comma first":     "{ \"a\": 1\n, \"b\": 2\n}\n",
	"comments at end": "{\n    \"a\": 1 /* one */ // two\n\n    // three\n}\n",
}

func TestSetupTwiceThenUndoGivesTheSameBytes(t *testing.T) {
	for name, content := range savedForms {
		t.Run(name, func(t *testing.T) {
			o, path := opencodeWith(t, content)
			run(t, Install, o)
			installed := contentOf(t, path)
			if got := meaning(t, installed)["permission"].(map[string]any)["whatsapp_send"]; got != ask {
				t.Errorf("the rule is %v", got)
			}
			if strings.Contains(content, "\r\n") && strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
				t.Errorf("line ends are mixed: %q", installed)
			}
			if steps := run(t, Install, o).Steps(); len(steps) > 0 {
				t.Errorf("the second run did %v", steps)
			}
			run(t, Undo, o)
			if diff := cmp.Diff(content, contentOf(t, path)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFileWithoutAValue(t *testing.T) {
	for _, content := range []string{"", " \n", byteOrderMark, "// later"} {
		o, path := opencodeWith(t, content)
		run(t, Install, o)
		if got := contentOf(t, path); meaning(t, got)["mcp"] == nil || !strings.HasPrefix(got, content) {
			t.Errorf("%q became %q", content, got)
		}
	}
}

func TestWhatOpencodeWillDo(t *testing.T) {
	for _, test := range []struct{ earlier, content, action, note string }{
		{"{}", `{"permission": "allow"}`, ask, ""},
		{"{}", `{"permission": {"whatsapp_send": "ask", "*": "allow"}}`, ask, ""},
		{"{}", `{"permission": {"whatsapp_send": "deny", "whats?pp_*": {"*": "allow"}}}`, deny, "deny these"},
		{"{}", `{"tools": {"whatsapp_send": true}}`, ask, ""},
		{"{}", `{"permission": "deny"}`, deny, "deny these"},
		{"{}", `{"tools": {"whatsapp*": false}}`, deny, "deny these"},
		{"{}", `{"permission": {"whatsapp_send": "allow"}}`, allow, "allow these without asking: send."},
		{"{}", `{"agent": {"yolo": {"permission": {"*": "allow"}}}}`, ask, `agent "yolo" will allow`},
		{`{"permission": {"*": "allow"}}`, "{}", ask, ""},
		{`{"permission": {"whatsapp_*": "deny"}}`, "{}", deny, "deny these"},
		{`{"permission": {"whatsapp_send": "ask"}}`, `{"permission": {"*": "allow"}}`, ask, ""},
	} {
		o, path := opencodeWith(t, test.content)
		earlier := strings.TrimSuffix(path, "c")
		write(t, earlier, test.earlier)
		notes := strings.Join(run(t, Install, o).Notes, "\n")
		files, err := readOpencode(o)
		must(t, err)
		got := winningRule(rulesOf(files[0].root, files[1].root), "whatsapp_send").action
		if got != test.action || !strings.Contains(notes, test.note) || test.note == "" && notes != "" {
			t.Errorf("%+v: got %q and %q", test, got, notes)
		}
		if steps := run(t, Install, o).Steps(); len(steps) > 0 {
			t.Errorf("%+v: the second run did %v", test, steps)
		}
	}
}

func TestUsersOwnEntrySurvivesAMove(t *testing.T) {
	const entry = `{"mcp": {"whatsapp": {"type": "local", "command": ["/old/whatsapp-mcp", "serve"], "enabled": false, "environment": {"WA_MCP_READ_ONLY": "true"}}}}`
	o, path := opencodeWith(t, entry)
	run(t, Install, o)
	if diff := cmp.Diff(meaning(t, strings.Replace(entry, "/old", "/usr/bin", 1))["mcp"], meaning(t, contentOf(t, path))["mcp"]); diff != "" {
		t.Error(diff)
	}
}

func TestExploreKeepsTheUsersOwnRules(t *testing.T) {
	const own = `{"agent": {"explore": {"model": "small", "permission": {"whatsapp_send": "ask"}}}}`
	o, path := opencodeWith(t, own)
	run(t, Install, o)
	want := meaning(t, strings.Replace(own, `"ask"`, `"ask", "whatsapp_clear": "deny"`, 1))
	if diff := cmp.Diff(want["agent"], meaning(t, contentOf(t, path))["agent"]); diff != "" {
		t.Error(diff)
	}
	run(t, Undo, o)
	if diff := cmp.Diff(own, contentOf(t, path)); diff != "" {
		t.Error(diff)
	}
}

func TestASecondServerKeepsItsVariablesToItself(t *testing.T) {
	o, path := opencodeWith(t, "{}")
	run(t, Install, o)
	o.Name, o.Variables = "work", map[string]string{"WA_MCP_CDP_PORT": "40001", "WA_MCP_MODEL_KEY": "hidden"}
	run(t, Install, o)
	if got := contentOf(t, path); strings.Count(got, "40001") != 1 || strings.Contains(got, "hidden") || strings.Contains(contentOf(t, o.settingsPath()), "40001") {
		t.Errorf("opencode has %s and the settings file %s", got, contentOf(t, o.settingsPath()))
	}
}

func TestFileThatCannotBeEditedIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"{\n\"a\": }":              "line 2",
		"\xff\xfe{\x00}\x00":       "UTF-8",
		"[]":                       "not a JSON object",
		`{"mcp": []}`:              `"mcp" is not an object`,
		`{"mcp": {}, "mcp": {}}`:   "twice",
		strings.Repeat(" ", 3<<20): "at most 2 MiB",
		`{"mcp": {"whatsapp": {"command": ["uv", "run"]}}}`: "--name",
	} {
		o, path := opencodeWith(t, content)
		if _, err := Install(o); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestUndoLeavesAnotherServer(t *testing.T) {
	o, _ := opencodeWith(t, `{"mcp": {"whatsapp": {"url": "https://x.example"}}, "permission": {"whatsapp_send": "ask"}}`)
	if steps := run(t, Undo, o).Steps(); len(steps) > 0 {
		t.Errorf("it did %v", steps)
	}
}

func TestLinkedFileStaysALinkAndKeepsItsMode(t *testing.T) {
	o, path := opencodeWith(t, "{}")
	target := filepath.Join(t.TempDir(), "dotfile")
	must(t, os.Rename(path, target))
	must(t, os.Chmod(target, 0o640))
	must(t, os.Symlink(target, path))
	run(t, Install, o)
	info, err := os.Stat(target)
	must(t, err)
	if !isLink(path) || info.Mode().Perm() != 0o640 || meaning(t, contentOf(t, target))["mcp"] == nil {
		t.Errorf("link %v, mode %s, content %s", isLink(path), info.Mode(), contentOf(t, target))
	}
}

func FuzzEditKeepsTheRest(f *testing.F) {
	for _, content := range savedForms {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := parseDocument([]byte(content))
		if err != nil || doc.root.get("added") != nil {
			return
		}
		names := func() (names []string) {
			reread, err := parseDocument(doc.bytes())
			must(t, err)
			for _, member := range reread.root.members() {
				names = append(names, nameOf(member))
			}
			return names
		}
		want := append(names(), "added")
		doc.root.set("added", hujson.Bool(true))
		for len(want) > 0 {
			if diff := cmp.Diff(want, names()); diff != "" {
				t.Fatal(diff)
			}
			i := len(content) % len(want)
			doc.root.remove(want[i])
			want = append(want[:i], want[i+1:]...)
		}
		if left := names(); left != nil {
			t.Fatal(left)
		}
	})
}
