package launcher

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWhichProcessIsAnInstance(t *testing.T) {
	profile := filepath.Join(t.TempDir(), "my - profile")
	must(t, os.Mkdir(profile, 0o700))
	must(t, os.Mkdir(profile+" 2", 0o700))
	app := Program{executable: "/opt/Whats App/app", Electron: true}
	browser := Program{executable: "/lib/chromium", Profile: profile}
	wrapped := Program{executable: "/bin/chromium", Profile: profile, wrapper: true}
	const holder = 7
	tests := []struct {
		name                  string
		program               Program
		pid                   int32
		executable, arguments string
		want                  bool
	}{
		{"the app", app, 1, app.executable, "--no-sandbox", true},
		{"its renderer", app, 1, app.executable, "--type=renderer", false},
		{"a namesake", app, 1, "/home/app", "", false},
		{"an editor on its file", app, 1, "/bin/vi", app.executable, false},
		{"the app on a second account", app, 1, app.executable, profileFlag + profile, false},
		{"the browser", browser, 1, "/lib/chromium", profileFlag + profile + " --x", true},
		{"the profile spelled otherwise", browser, 1, "/lib/chromium", profileFlag + profile + "/ " + webOrigin, true},
		{"everyday browsing", browser, holder, "/lib/chromium", "", false},
		{"a profile with a longer name", browser, 1, "/lib/chromium", profileFlag + profile + " 2", false},
		{"another browser on the profile", browser, holder, "/lib/edge", profileFlag + profile, false},
		{"behind a wrapper", wrapped, holder, "/lib/chromium", profileFlag + profile, true},
		{"a search for the flag", wrapped, 1, "/bin/grep", profileFlag + profile, false},
		{"the heir of a stale lock's id", wrapped, holder, "/lib/chromium", "", false},
	}
	for _, test := range tests {
		candidate := ownProcess{pid: test.pid, executable: test.executable, commandLine: test.executable + " " + test.arguments}
		if got := len(test.program.instances([]ownProcess{candidate}, holder)) == 1; got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}

func TestHelpersExcludeWhatTheAppOpened(t *testing.T) {
	own := []ownProcess{
		{1, 0, "app", "app"}, {3, 2, "app", "app --type=renderer"}, {2, 1, "app", "app --type=zygote"},
		{4, 1, "chrome", "chrome https://example.org"}, {5, 4, "chrome", "chrome --type=zygote"},
		{6, 1, "app", "app --user-data-dir=/other"}, {7, 6, "app", "app --type=zygote"},
	}
	if got := helpers(own, own[:1]); !slices.Equal(got, []ownProcess{own[2], own[1]}) {
		t.Errorf("got %v", got)
	}
}

func TestPortIsMatchedWhole(t *testing.T) {
	main := ownProcess{commandLine: "app " + portFlag + "40001"}
	if !main.hasPort(40001) || main.hasPort(4000) {
		t.Error("40001 must match and 4000 must not")
	}
}

func TestBrowserOpensWhatsAppOnce(t *testing.T) {
	for _, test := range []struct{ links, want []string }{
		{nil, []string{"--app=" + webOrigin}},
		{[]string{"whatsapp://send?phone=1"}, []string{"--app=" + webOrigin + "send?phone=1"}},
		{[]string{"https://web.whatsapp.com.example/"}, []string{webOrigin, "https://web.whatsapp.com.example/"}},
	} {
		if diff := cmp.Diff(test.want, browserPages(test.links)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, test := range []struct{ variable, value, link, want string }{
		{"CDP_HOST", "0.0.0.0", "https://a.example", "127.0.0.1 only"},
		{"LAUNCH_FLAGS", "-remote-debugging-address=0.0.0.0", "https://a.example", "who can reach"},
		{"LAUNCH_FLAGS", "--remote-allow-origins=*", "https://a.example", "who can reach"},
		{"LAUNCH_FLAGS", "--user-data-dir=/x", "https://a.example", "WA_MCP_PROFILE_DIR"},
		{"LAUNCH_FLAGS", "--window-size=800,600", "https://a.example", "JSON array"},
		{"APP", "", "--no-sandbox", "not a whatsapp:"},
		{"APP", "", "file:///notes.txt", "not a whatsapp:"},
		{"APP", "", "whatsapp://send?text=a --type=b", "not a whatsapp:"},
	} {
		settings, err := config.Parse(map[string]string{config.Prefix + test.variable: test.value})
		if err == nil {
			err = Validate(settings, []string{test.link})
		}
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestSandboxStaysOnWhereItCan(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has a sandbox helper")
	}
	dir := t.TempDir()
	helper := filepath.Join(dir, "chrome-sandbox")
	for _, test := range []struct {
		electron, root bool
		mode           os.FileMode
		on             bool
	}{
		{false, false, 0o600, true},
		{true, false, 0o600 | os.ModeSetuid, true},
		{true, false, 0o600, false},
		{false, true, 0o600 | os.ModeSetuid, false},
	} {
		must(t, os.WriteFile(helper, nil, 0o600))
		must(t, os.Chmod(helper, test.mode))
		program := Program{executable: filepath.Join(dir, "app"), Electron: test.electron}
		arguments := program.arguments(1, program.sandboxObstacle(test.root) == "", nil, nil)
		if slices.Contains(arguments, "--no-sandbox") == test.on {
			t.Errorf("%+v: got %v", test, arguments)
		}
	}
}
