package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const timeout = 2 * time.Minute

// offline resolves no name, so these browsers reach nothing.
var offline = []string{
	"--headless", "--disable-gpu", "--no-proxy-server", "--disable-background-networking", "--disable-component-update",
	"--disable-breakpad", "--disable-dev-shm-usage", "--no-first-run", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND",
}

// testHome is a home of its own. The launcher is only ever given an executable or a
// profile inside it, so it cannot match a process that the test did not start.
type testHome struct {
	*testing.T
	dir      string
	settings config.Config
}

func newTestHome(t *testing.T) *testHome {
	// Not t.TempDir: a second user must get in, and Chromium's socket needs a short path.
	dir, err := os.MkdirTemp("", "launch-")
	must(t, err)
	must(t, os.Chmod(dir, 0o755))
	for _, variable := range []string{"HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(variable, dir)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	must(t, listener.Close())
	d := &testHome{t, dir, config.Config{
		CDPHost: "127.0.0.1", CDPPort: listener.Addr().(*net.TCPAddr).Port, StateDir: config.Path(filepath.Join(dir, "my state")),
		Launcher: config.Launcher{LaunchFlags: offline, LaunchWait: config.Millis(timeout.Milliseconds())},
	}}
	t.Cleanup(func() {
		must(t, wait.Until(context.Background(), timeout, "the test's browsers to end", func() (bool, error) {
			own, err := listOwnProcesses(context.Background())
			own = slices.DeleteFunc(own, func(r ownProcess) bool { return !strings.Contains(r.commandLine, dir+"/") })
			return len(own) == 0 && os.RemoveAll(dir) == nil, errors.Join(err, signal(own, (*process.Process).Kill))
		}))
	})
	return d
}

func (d *testHome) browser() string {
	path, err := chromium.Find(os.Getenv("WA_MCP_BROWSER"))
	must(d.T, err)
	return path
}

// byHand starts a browser as a user would, with no CDP port, and waits until it has a renderer.
func (d *testHome) byHand(path string, as *syscall.Credential, arguments ...string) ownProcess {
	d.Helper()
	cmd := exec.Command(path, slices.Concat(offline, arguments)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: as}
	if as != nil {
		home := filepath.Join(d.dir, "other user")
		must(d.T, os.Mkdir(home, 0o700))
		must(d.T, os.Chown(home, int(as.Uid), int(as.Gid)))
		cmd.Env = []string{"HOME=" + home, "TMPDIR=" + home}
	}
	must(d.T, cmd.Start())
	d.Cleanup(func() {
		// The leader is not reaped yet, so the group's id is still ours.
		must(d.T, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL))
		d.Log(path, "ended:", cmd.Wait())
	})
	main := &process.Process{Pid: int32(cmd.Process.Pid)}
	must(d.T, wait.Until(d.Context(), timeout, "a renderer", func() (bool, error) {
		if status, err := main.Status(); err != nil || slices.Contains(status, process.Zombie) {
			return false, fmt.Errorf("%s ended by itself", path)
		}
		return hasRenderer(main), nil
	}))
	executable, err := executableOf(main)
	must(d.T, err)
	return ownProcess{pid: main.Pid, executable: executable}
}

func hasRenderer(parent *process.Process) bool {
	if line, err := parent.Cmdline(); err == nil && strings.Contains(line, "--type=renderer") {
		return true
	}
	children, err := parent.Children()
	return err == nil && slices.ContainsFunc(children, hasRenderer)
}

// install puts Chromium's executable at a path of its own, laid out as an Electron app.
func (d *testHome) install(executable, folder string) string {
	dir := filepath.Join(d.dir, folder)
	must(d.T, os.MkdirAll(filepath.Join(dir, "resources", "app"), 0o755))
	siblings, err := os.ReadDir(filepath.Dir(executable))
	must(d.T, err)
	for _, sibling := range siblings {
		if sibling.Name() != "resources" {
			must(d.T, os.Symlink(filepath.Join(filepath.Dir(executable), sibling.Name()), filepath.Join(dir, sibling.Name())))
		}
	}
	path := filepath.Join(dir, "whatsapp-linux-desktop")
	if os.Link(executable, path) != nil {
		from, err := os.Open(executable)
		must(d.T, err)
		to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o755)
		must(d.T, err)
		_, err = io.Copy(to, from)
		must(d.T, errors.Join(err, from.Close(), to.Close()))
	}
	return path
}

func (d *testHome) launch(want Action, grace time.Duration, links ...string) Plan {
	d.Helper()
	plan, err := launch(d.Context(), d.settings, links, grace)
	if err != nil || plan.Action != want {
		d.Fatalf("got %+v, %v; want %s", plan, err, want)
	}
	_, err = cdp.Targets(d.Context(), d.settings.CDPAddress())
	must(d.T, err)
	return plan
}

func (d *testHome) awaitPage(url string) {
	d.Helper()
	must(d.T, wait.Until(d.Context(), timeout, url, func() (bool, error) {
		targets, err := cdp.Targets(d.Context(), d.settings.CDPAddress())
		return err == nil && slices.ContainsFunc(targets, func(target cdp.Target) bool { return target.URL == url }), nil
	}))
}

func (d *testHome) instances() []ownProcess {
	program, err := Find(d.settings)
	must(d.T, err)
	own, err := listOwnProcesses(d.Context())
	must(d.T, err)
	return program.instances(own, profileOwner(own, program.Profile))
}

func TestLaunchesAtOnceStartOneBrowserOnLoopback(t *testing.T) {
	d := newTestHome(t)
	d.settings.Launcher.App = d.browser()
	actions := make([]Action, 3)
	var launches sync.WaitGroup
	for i := range actions {
		launches.Go(func() {
			plan, err := Launch(t.Context(), d.settings, nil)
			if actions[i] = plan.Action; err != nil {
				t.Error(err)
			}
		})
	}
	launches.Wait()
	if slices.Sort(actions); !slices.Equal(actions, []Action{None, None, Start}) {
		t.Fatalf("got %v", actions)
	}
	d.awaitPage(webOrigin)
	before := d.instances()
	d.launch(None, timeout)
	if len(before) != 1 || before[0].hasEnded() {
		t.Fatalf("instances: %v", before)
	}

	sockets, err := (&process.Process{Pid: before[0].pid}).Connections()
	must(t, err)
	var listening []string
	for _, socket := range sockets {
		if socket.Status == "LISTEN" {
			listening = append(listening, socket.Laddr.IP+":"+strconv.Itoa(int(socket.Laddr.Port)))
		}
	}
	if !slices.Equal(listening, []string{d.settings.CDPAddress()}) {
		t.Errorf("it listens on %v", listening)
	}
}

func TestRestartEndsOnlyItsOwn(t *testing.T) {
	d := newTestHome(t)
	d.settings.Launcher.App = d.browser()
	everyday := d.byHand(d.browser(), nil, profileFlag+filepath.Join(string(d.settings.StateDir), "profile 2"))

	t.Log("A browser without the port, behind whatever wrapper the system has.")
	old := d.byHand(d.browser(), nil, profileFlag+filepath.Join(string(d.settings.StateDir), "profile"))
	if plan, err := Check(t.Context(), d.settings, nil); err != nil || plan.Action != Restart || old.hasEnded() {
		t.Fatalf("Check gave %+v, %v", plan, err)
	}
	taken, err := net.Listen("tcp", d.settings.CDPAddress())
	must(t, err)
	go func() {
		for {
			if connection, err := taken.Accept(); err != nil || connection.Close() != nil {
				return
			}
		}
	}()
	if _, err := Launch(t.Context(), d.settings, nil); err == nil || !strings.Contains(err.Error(), "is taken") || old.hasEnded() {
		t.Fatalf("with the port taken: %v", err)
	}
	must(t, taken.Close())
	otherBrowser := d.settings
	otherBrowser.Launcher.App = d.install(everyday.executable, "other browser")
	otherBrowser.Launcher.ProfileDir = d.settings.StateDir + "/profile"
	if _, err := Launch(t.Context(), otherBrowser, nil); err == nil || !strings.Contains(err.Error(), "close it yourself") || old.hasEnded() {
		t.Fatalf("with the profile open in another program: %v", err)
	}
	d.requireReplaced(old, d.launch(Restart, timeout), everyday)
	must(t, stop(t.Context(), d.instances(), nil, timeout))

	t.Log("An app that hangs, beside a namesake, a second account and another user.")
	app := d.install(everyday.executable, "WhatsApp Desktop")
	d.settings.Launcher.App = app
	bystanders := []ownProcess{
		everyday,
		d.byHand(d.install(everyday.executable, "namesake"), nil),
		d.byHand(app, nil, profileFlag+filepath.Join(d.dir, "second account")),
	}
	if os.Geteuid() == 0 {
		bystanders = append(bystanders, d.byHand(app, &syscall.Credential{Uid: 65534, Gid: 65534}))
	} else {
		t.Log("Only root can start another user's process: that bystander is left out.")
	}
	old = d.byHand(app, nil)
	must(t, syscall.Kill(-int(old.pid), syscall.SIGSTOP))
	const link = "https://link.example/send?phone=1"
	d.requireReplaced(old, d.launch(Restart, 200*time.Millisecond, link), bystanders...)
	d.awaitPage(link)
	d.launch(None, timeout)
}

func (d *testHome) requireReplaced(old ownProcess, plan Plan, bystanders ...ownProcess) {
	d.Helper()
	if !slices.Equal(plan.PIDs, []int32{old.pid}) || len(plan.helpers) == 0 {
		d.Fatalf("it found %v with %d helpers, want %d", plan.PIDs, len(plan.helpers), old.pid)
	}
	for _, ended := range append(plan.helpers, old) {
		if !ended.hasEnded() {
			d.Errorf("%+v still runs", ended)
		}
	}
	for _, bystander := range bystanders {
		if bystander.hasEnded() {
			d.Errorf("%+v was ended", bystander)
		}
	}
}

// The Electron app leaves no SingletonLock. A copy of sh in its layout stands in for it.
func TestNoSecondInstanceOfAnAppWithoutALock(t *testing.T) {
	d := newTestHome(t)
	app, wrapper, usual := filepath.Join(d.dir, "opt", "whatsapp-linux-desktop"), filepath.Join(d.dir, "wa"), filepath.Join(d.dir, "usual")
	shell, err := os.ReadFile("/bin/sh")
	must(t, errors.Join(err,
		os.MkdirAll(filepath.Join(d.dir, "opt", "resources", "app"), 0o700), os.Mkdir(usual, 0o700), os.Mkdir(usual+" 2", 0o700),
		os.WriteFile(app, shell, 0o700), os.WriteFile(wrapper, []byte("#!/bin/sh\nexec "+app+` "$@"`), 0o700)))
	for _, test := range []struct{ name, flag, program, profile, want string }{
		{"started from the menu", "", app, "", "restart"},
		{"behind a wrapper", "", wrapper, "", "second instance"},
		{"behind a wrapper, on the profile that launch gave it", profileFlag + usual + " 2", wrapper, usual + " 2", "restart"},
		{"its usual profile is named in the settings", "", app, usual, "restart"},
		{"a second account", "", app, usual + " 2", "start"},
		{"a browser beside it", "", d.browser(), "", "start"},
	} {
		running := exec.Command(app, "-c", "read line", test.flag)
		lock, err := os.Create(filepath.Join(usual, "LOCK"))
		must(t, err)
		running.ExtraFiles = []*os.File{lock}
		_, err = running.StdinPipe()
		must(t, errors.Join(err, running.Start(), lock.Close()))
		d.settings.Launcher.App, d.settings.Launcher.ProfileDir = test.program, config.Path(test.profile)
		plan, err := Check(t.Context(), d.settings, []string{appScheme + "://open"})
		if string(plan.Action) != test.want && (err == nil || test.want != "second instance" || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%s: got %q, %v; want %s", test.name, plan.Action, err, test.want)
		}
		must(t, running.Process.Kill())
		t.Log(test.name, "ended:", running.Wait())
	}
}

func TestProgramThatNeverAnswers(t *testing.T) {
	for _, test := range []struct {
		script, want string
		wait         config.Millis
	}{
		{"echo Missing X server >&2; exit 1", "Missing X server", config.Millis(timeout.Milliseconds())},
		{"exit 0", "WA_MCP_WAIT_LAUNCH_MS", 500},
	} {
		t.Run(test.want, func(t *testing.T) {
			d := newTestHome(t)
			d.settings.Launcher.App, d.settings.Launcher.LaunchWait = filepath.Join(d.dir, "app"), test.wait
			must(t, os.WriteFile(d.settings.Launcher.App, []byte("#!/bin/sh\n"+test.script), 0o700))
			if _, err := Launch(t.Context(), d.settings, nil); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
