package jsbundle_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestBundleDir(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "js")
	scripts := jsbundle.NewScripts(dir)
	changed := strings.ReplaceAll(fixture(t, "newer-de"), "data-id=", "data-key=")
	page := must(must(sharedViewer())(t).Show(t.Context(), scripts, changed))(t)
	path := filepath.Join(dir, "selectors", "conversation.ts")
	write := func(path, source string) {
		t.Helper()
		check(t, os.WriteFile(path, []byte(source), 0o600))
	}
	expect := func(step string, tag jsbundle.Tag, problem string) {
		t.Helper()
		if _, err := page.Conversation(t.Context()); jsbundle.TagOf(err) != tag || (tag == "" && err != nil) {
			t.Errorf("%s: got %v, want the tag %q", step, err, tag)
		}
		if err := scripts.Problem(); (err == nil) != (problem == "") || (err != nil && !strings.Contains(err.Error(), problem)) {
			t.Errorf("%s: the problem is %v, want %q", step, err, problem)
		}
	}

	expect("no folder, so the embedded bundle", jsbundle.Outdated, dir)
	check(t, os.CopyFS(dir, os.DirFS("../js")))
	expect("a copy", jsbundle.Outdated, "")

	original := string(must(os.ReadFile(path))(t))
	repaired := strings.NewReplacer(`['[data-id]']`, `['[data-key]', '[data-id]']`, `['data-id']`, `['data-key', 'data-id']`).Replace(original)
	write(path, repaired)
	expect("repaired", "", "")
	write(path, "\n\nconst = ;\n"+original)
	expect("broken, so the last good bundle", "", path+":3:7")
	write(path, "export * from './later';\n")
	expect("a missing file", "", path+":1:")
	write(filepath.Join(dir, "selectors", "later.ts"), original)
	expect("a new file", jsbundle.Outdated, "")

	write(path, strings.Replace(repaired, `list: { css: [`, `list: { css: ['[[', `, 1))
	broken := must(page.Selectors(t.Context()))(t).With(jsbundle.VerdictBroken)
	if len(broken) != 1 || broken[0].Name != "conversation.list" || broken[0].Detail != "not valid CSS: [[" {
		t.Errorf("with invalid CSS the broken entries are %v", broken)
	}
}
