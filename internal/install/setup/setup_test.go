package setup

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/joho/godotenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHome(t *testing.T) Options {
	home := filepath.Join(t.TempDir(), "my 100% home")
	return Options{
		Name: "whatsapp", Executable: "/usr/bin/whatsapp-mcp", WritingTools: []string{"send", "clear"}, Linux: true,
		ConfigHome: filepath.Join(home, "config"), DataHome: filepath.Join(home, "data"), DataDirs: []string{filepath.Join(home, "system")},
		Home: home, AppData: filepath.Join(home, "config"), StateDir: filepath.Join(home, "state"), ArchiveDir: filepath.Join(home, "archive"),
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o700))
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

// run changes the files of a plan, and runs none of its commands.
func run(t *testing.T, prepare func(Options) (*Plan, error), o Options) *Plan {
	t.Helper()
	plan, err := prepare(o)
	must(t, err)
	for _, change := range plan.changes {
		must(t, change.apply())
	}
	return plan
}

func filesOf(t *testing.T, o Options) map[string]string {
	files := map[string]string{}
	must(t, filepath.WalkDir(filepath.Dir(o.ConfigHome), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = contentOf(t, path)
		}
		return err
	}))
	return files
}

func TestMenuGoesThroughTheLauncherUntilUndone(t *testing.T) {
	o := newHome(t)
	app := filepath.Join(o.DataDirs[0], "WhatsApp Desktop", "wa")
	write(t, app, "binary")
	write(t, filepath.Join(filepath.Dir(app), "resources", "app.asar"), "")
	write(t, o.settingsPath(), "WA_MCP_APP='"+app+"'\n")
	entry := func(name, command string) string {
		return "[Desktop Entry]\nName=" + name + "\nExec=" + command + "\nIcon=wa\nActions=new;\n\n[Desktop Action new]\nExec=wa --new\n"
	}
	system := filepath.Join(o.DataDirs[0], "applications")
	write(t, filepath.Join(system, "wa.desktop"), entry("WhatsApp", `"`+app+`" --no-sandbox %U`))
	write(t, filepath.Join(system, "mine.desktop"), entry("Hidden by the user's", "wa"))
	write(t, filepath.Join(system, "editor.desktop"), entry("Editor", "/bin/edit wa"))
	write(t, filepath.Join(o.menuDir(), "mine.desktop"), entry("Mine", "env A=b wa"))
	write(t, filepath.Join(o.menuDir(), "work.desktop"), entry("Work", "wa --user-data-dir=/work"))
	before := filesOf(t, o)

	run(t, Install, o)
	command := `"/usr/bin/whatsapp-mcp" launch --settings "` + strings.ReplaceAll(o.settingsPath(), "%", "%%") + `" -- %U`
	for file, name := range map[string]string{"wa.desktop": "WhatsApp", "mine.desktop": "Mine"} {
		want := marker + "[Desktop Entry]\nName=" + name + "\nIcon=wa\nExec=" + command + "\n"
		if diff := cmp.Diff(want, contentOf(t, filepath.Join(o.menuDir(), file))); diff != "" {
			t.Error(diff)
		}
	}
	names, err := namesIn(o.menuDir())
	must(t, err)
	if diff := cmp.Diff([]string{"mine.desktop", "mine.desktop" + backupSuffix, "wa.desktop", "work.desktop"}, names); diff != "" {
		t.Error(diff)
	}
	if steps := run(t, Install, o).Steps(); len(steps) > 0 {
		t.Errorf("the second run did %v", steps)
	}
	run(t, Undo, o)
	if diff := cmp.Diff(before, filesOf(t, o)); diff != "" {
		t.Error(diff)
	}
}

func TestExecArgument(t *testing.T) {
	if got, want := execArgument(`/a b/$c\5%`), `"/a b/\\$c\\\\5%%"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSystemdAcceptsTheUnits(t *testing.T) {
	if _, err := exec.LookPath("systemd-analyze"); err != nil {
		t.Skip("systemd-analyze is not installed")
	}
	o := newHome(t)
	o.Executable = filepath.Join(o.DataHome, "whatsapp-mcp")
	write(t, o.Executable, "#!/bin/sh\n")
	run(t, Install, o)
	verify := exec.Command("systemd-analyze", "--user", "verify", tapService, nightlyService, nightlyTimer)
	verify.Dir = o.unitDir()
	verify.Env = []string{"HOME=" + filepath.Dir(o.ConfigHome), "XDG_RUNTIME_DIR=" + t.TempDir()}
	// It only warns of a key that it does not know.
	if output, err := verify.CombinedOutput(); err != nil || strings.Contains(string(output), "whatsapp-mcp") {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestUsersOwnUnitStays(t *testing.T) {
	o := newHome(t)
	path := filepath.Join(o.unitDir(), tapService)
	write(t, path, "[Service]\n")
	run(t, Install, o)
	run(t, Undo, o)
	if diff := cmp.Diff(map[string]string{path: "[Service]\n"}, filesOf(t, o)); diff != "" {
		t.Error(diff)
	}
}

func TestSettingsAreMergedAndSecretsNotShown(t *testing.T) {
	o := newHome(t)
	write(t, o.settingsPath(), "# mine\nWA_MCP_CDP_PORT=40001\nWA_MCP_READ_ONLY=false")
	o.Variables = map[string]string{
		"WA_MCP_READ_ONLY": "true", "WA_MCP_DENY_CHATS": `["Ana's $HOME", "a\\b #1"]`, "WA_MCP_SEND_CHATS": `$5 "club"`, "WA_MCP_MODEL_KEY": "hidden",
	}
	for _, step := range run(t, Install, o).Steps() {
		if shown := strings.Join(step.Lines, "\n"); strings.Contains(shown, "hidden") {
			t.Errorf("the key shows in %s", shown)
		}
	}
	got, err := godotenv.Read(o.settingsPath())
	must(t, err)
	o.Variables["WA_MCP_CDP_PORT"] = "40001"
	if diff := cmp.Diff(o.Variables, got); diff != "" {
		t.Error(diff)
	}
}

func TestVariablesWorkFromAnyFolder(t *testing.T) {
	t.Chdir("/")
	got, err := withAbsolutePaths(map[string]string{"WA_MCP_MEDIA_DIR": "m", "WA_MCP_SEND_DIRS": "a, /b,", "WA_MCP_BROWSER": "chromium"})
	must(t, err)
	if diff := cmp.Diff(map[string]string{"WA_MCP_MEDIA_DIR": "/m", "WA_MCP_SEND_DIRS": "/a,/b", "WA_MCP_BROWSER": "chromium"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFolderWithACommaStaysOneFolder(t *testing.T) {
	t.Chdir("/")
	if got, err := absolute("WA_MCP_SEND_DIRS", `["a, b", "/c"]`); err != nil || got != `["/a, b","/c"]` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAPasswordInTheModelsAddressGoesOnlyIntoTheSettings(t *testing.T) {
	o := newHome(t)
	o.Variables = map[string]string{"WA_MCP_MODEL_URL": "https://sam:hidden@model.example/v1", "WA_MCP_MODEL": "small", "WA_MCP_MODEL_KEY": `it's "hidden"!`}
	plan := run(t, Install, o)
	if shown := fmt.Sprint(plan.Steps(), plan.Client(o)); strings.Contains(shown, "hidden") {
		t.Errorf("a secret shows in %s", shown)
	}
	for path, content := range filesOf(t, o) {
		if strings.Contains(content, "sam:hidden") != (path == o.settingsPath()) {
			t.Errorf("%s holds %s", path, content)
		}
	}
}

func TestABadSettingsFileIsNamed(t *testing.T) {
	o := newHome(t)
	write(t, o.settingsPath(), "# mine\nWA_MCP_MODEL_KEY='hidden\n")
	if _, err := Install(o); err == nil || !strings.Contains(err.Error(), "settings.env: line 2") || strings.Contains(err.Error(), "hidden") {
		t.Errorf("got %v", err)
	}
}
