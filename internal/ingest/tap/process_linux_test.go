package tap_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

// process is the built binary at work on a rig's archive.
type process struct {
	*exec.Cmd
	t   *testing.T
	log string
}

func (r *rig) spawn(variables []string, arguments ...string) *process {
	r.Helper()
	p := &process{Cmd: exec.Command(testbinary.Path(r.T), arguments...), t: r.T}
	p.Env = append(append(os.Environ(),
		"WA_MCP_CDP_PORT="+strconv.Itoa(browser.Port()), "WA_MCP_ARCHIVE_DIR="+r.Archive.Dir(), "WA_MCP_STATE_DIR="+r.stateDir), variables...)
	log, err := os.CreateTemp(r.stateDir, "log")
	must(r.T, err)
	// Through a pipe, since a limit on the size of files must not cut the log.
	p.log, p.Stdout = log.Name(), struct{ io.Writer }{log}
	p.Stderr = p.Stdout
	must(r.T, startUnprivileged(p.Cmd))
	r.Cleanup(func() {
		if p.ProcessState == nil {
			p.end(syscall.SIGKILL)
		}
		must(r.T, log.Close())
		if r.Failed() {
			r.Logf("%v said:\n%s", arguments, p.output())
		}
	})
	return p
}

// startUnprivileged makes permissions bind the child, even if the tests run as root.
func startUnprivileged(command *exec.Cmd) error {
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // The thread ends with this goroutine.
		if os.Geteuid() == 0 {
			if err := unix.Prctl(unix.PR_CAPBSET_DROP, unix.CAP_DAC_OVERRIDE, 0, 0, 0); err != nil {
				started <- err
				return
			}
		}
		started <- command.Start()
	}()
	return <-started
}

// wait returns the exit status.
func (p *process) wait() int {
	if err := p.Wait(); err != nil && p.ProcessState == nil {
		p.t.Fatal(err)
	}
	return p.ProcessState.ExitCode()
}

func (p *process) end(signal syscall.Signal) int {
	must(p.t, p.Process.Signal(signal))
	return p.wait()
}

func (p *process) output() string {
	text, err := os.ReadFile(p.log)
	must(p.t, err)
	return string(text)
}

func (p *process) awaitOutput(words string) {
	p.t.Helper()
	eventually(p.t, func() string {
		if !strings.Contains(p.output(), words) {
			return fmt.Sprintf("the output lacks %q", words)
		}
		return ""
	})
}

func (p *process) expect(status int, words string) {
	p.t.Helper()
	if got := p.wait(); got != status || !strings.Contains(p.output(), words) {
		p.t.Errorf("%v: exit status %d, want %d with %q", p.Args[1:], got, status, words)
	}
}

func TestASecondTapAndAFailingDiskLoseNothing(t *testing.T) {
	scenario := club(standin.Chat{Name: "Other", Group: true})
	// Only the tap's queue keeps what cannot be stored: the page forgets it.
	scenario.Faults.CollectionDepth = 1
	r := newRig(t, scenario, archive.Selection{})
	first := r.spawn(nil, "archive", "run")
	first.awaitOutput("msg=capturing")
	r.spawn(nil, "archive", "run").expect(1, fmt.Sprintf("already writing to this archive (process %d", first.Process.Pid))
	r.spawn(nil, "archive", "status").expect(0, "Capture: working")

	// A limit on the size of files tears a write as a full disk does.
	var unlimited unix.Rlimit
	must(t, unix.Prlimit(first.Process.Pid, unix.RLIMIT_FSIZE, nil, &unlimited))
	must(t, unix.Prlimit(first.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1000, Max: unlimited.Max}, nil))
	long := strings.Repeat("x", 1000)
	r.receive("Club", standin.Message{Text: long}, standin.Message{Text: "next"})
	first.awaitOutput("file too large")
	r.receive("Other", standin.Message{Text: "goes on"})
	r.awaitBodies("other", "goes on")
	r.spawn(nil, "archive", "status").expect(1, `store messages of "Club"`)
	must(t, unix.Prlimit(first.Process.Pid, unix.RLIMIT_FSIZE, &unlimited, nil))
	r.awaitState(coverage.StateCapturing, "")
	want := "first, " + long + ", next"
	r.awaitBodies("club", want)

	// With no room at all, the tap cannot even write down that it is broken.
	must(t, unix.Prlimit(first.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: unlimited.Max}, nil))
	r.receive("Club", standin.Message{Text: "full"})
	first.awaitOutput("cannot record the tap's state")
	r.spawn(nil, "archive", "status").expect(1, "the disk is full")
	must(t, unix.Prlimit(first.Process.Pid, unix.RLIMIT_FSIZE, &unlimited, nil))
	want += ", full"
	r.awaitBodies("club", want)

	day := filepath.Join(r.Archive.Dir(), "other", string(r.Archive.Today())+".ndjson")
	must(t, os.Chmod(day, 0o400))
	r.receive("Other", standin.Message{Text: "waits"}, standin.Message{Text: "too"})
	first.awaitOutput("no permission to write to the archive")
	must(t, os.Chmod(day, 0o600))
	r.awaitBodies("other", "goes on, waits, too")

	closed := t.TempDir()
	must(t, os.Chmod(closed, 0o500))
	r.spawn([]string{"WA_MCP_ARCHIVE_DIR=" + closed}, "archive", "run").expect(1, "no permission to write to the archive")

	r.awaitState(coverage.StateCapturing, "")
	if gaps := r.gaps("club"); len(gaps) > 0 {
		t.Errorf("gaps: %v", gaps)
	}
	r.receive("Club", standin.Message{Text: "last"})
	if status := first.end(syscall.SIGTERM); status != 0 {
		t.Errorf("SIGTERM gave exit status %d", status)
	}
	r.awaitBodies("club", want+", last")
}
