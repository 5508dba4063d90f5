// Package testscripts tells the command line's behaviour as stories.
package testscripts

import (
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

var update = flag.Bool("update", false, "rewrite the golden files in the stories")

type standinKey struct{}

func TestStories(t *testing.T) {
	binary := testbinary.Path(t)
	port := deadPort(t)
	testscript.Run(t, testscript.Params{
		Dir:                 ".",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("TZ", os.Getenv("TZ"))
			env.Setenv("WA_MCP_CDP_PORT", strconv.Itoa(port))
			env.Setenv("WA_MCP_BROWSER", os.Getenv("WA_MCP_BROWSER"))
			for variable, folder := range map[string]string{"STATE": "state", "ARCHIVE": "archive", "MEDIA": "media"} {
				env.Setenv("WA_MCP_"+variable+"_DIR", filepath.Join(env.WorkDir, folder))
			}
			// Chromium's socket path must be short, and $WORK is not.
			env.Setenv("TMPDIR", os.TempDir())
			env.Values[standinKey{}] = new(*standin.Standin)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"standin": standinCommand, "until-truth": untilTruthCommand, "exits": exitsCommand,
		},
	})
}

// deadPort holds a port without listening on it, so that it refuses connections.
func deadPort(t *testing.T) int {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := syscall.Close(socket); err != nil {
			t.Error(err)
		}
	})
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		t.Fatal(err)
	}
	address, err := syscall.Getsockname(socket)
	if err != nil {
		t.Fatal(err)
	}
	return address.(*syscall.SockaddrInet4).Port
}

// standinCommand is `standin CONTROL [JSON]`; the control's answer is stdout.
// The first one in a story starts the stand-in and points the product at it.
func standinCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 || len(args) > 2 {
		ts.Fatalf("usage: standin CONTROL [JSON]")
	}
	running := ts.Value(standinKey{}).(**standin.Standin)
	if *running == nil {
		started, err := standin.Start(context.Background(), standin.Scenario{})
		ts.Check(err)
		ts.Defer(func() { ts.Check(started.Close()) })
		ts.Setenv("WA_MCP_CDP_PORT", strconv.Itoa(started.Port()))
		*running = started
	}
	answer, err := (*running).Control(context.Background(), args[0], []byte(append(args, "")[1]))
	ts.Check(err)
	_, err = ts.Stdout().Write(answer)
	ts.Check(err)
}

// untilTruthCommand is `until-truth REGEXP`, which waits for the stand-in's record to match.
func untilTruthCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: until-truth REGEXP")
	}
	running := *ts.Value(standinKey{}).(**standin.Standin)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		truth, err := running.Control(context.Background(), "truth", nil)
		ts.Check(err)
		if regexp.MustCompile(args[0]).Match(truth) {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("the record never matched: %s", truth)
		}
	}
}

// exitsCommand is `exits STATUS PROGRAM ARGUMENTS…`.
func exitsCommand(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARGUMENTS…")
	}
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}
