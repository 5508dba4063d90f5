package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/shirou/gopsutil/v4/process"
)

// A child is a process that answers each line of JSON with one.
type child struct {
	cmd    *exec.Cmd
	in     io.Writer
	out    *bufio.Reader
	stop   func() error
	lastID int
}

// command keeps the user's own settings, state and window out of a benchmark.
func (b *bench) command(settings []string, name string, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, name, arguments...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "WA_MCP_") })
	cmd.Env = append(cmd.Env, "XDG_CONFIG_HOME="+b.scratch)
	for _, setting := range append([]string{"STATE_DIR=" + filepath.Join(b.scratch, "state"), "ARCHIVE_DIR=" + filepath.Join(b.scratch, "archive"), "ARCHIVE_TZ=UTC"}, settings...) {
		cmd.Env = append(cmd.Env, "WA_MCP_"+setting)
	}
	cmd.Stderr = os.Stderr
	return cmd
}

func (b *bench) start(cmd *exec.Cmd) *child {
	in, out := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	check(cmd.Start())
	stop := sync.OnceValue(func() error { return errors.Join(in.Close(), cmd.Wait()) })
	b.onClose(stop)
	return &child{cmd: cmd, in: in, out: bufio.NewReaderSize(out, 1<<20), stop: stop}
}

func (b *bench) node(script string, arguments ...string) *exec.Cmd {
	return b.command(nil, "node", append([]string{filepath.Join("bench", "baselines", script)}, arguments...)...)
}

func (c *child) tell(message any) { check(json.NewEncoder(c.in).Encode(message)) }

// ask returns the answer undecoded, so that decoding it stays out of the time.
func (c *child) ask(question any) []byte {
	c.tell(question)
	answer, err := c.out.ReadBytes('\n')
	if err != nil {
		check(fmt.Errorf("%s gave no answer: %w", c.cmd, err))
	}
	return answer
}

func decode[T any](encoded []byte) (value T) {
	check(json.Unmarshal(encoded, &value))
	return value
}

// peakMemory is the most that a running process has had resident, in MB. The
// figure that Wait gives would include this process's own, from before the exec.
func peakMemory(pid int) (float64, error) { return memoryFigure(pid, "VmHWM:") }

// ownMemory leaves out the pages of the program's file, whose number depends on the system's cache.
func ownMemory(pid int) (float64, error) { return memoryFigure(pid, "RssAnon:") }

func memoryFigure(pid int, label string) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), label)
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}

// processorTime is what a running process has used, in milliseconds.
func processorTime(pid int) float64 {
	times := must(must(process.NewProcess(int32(pid))).Times())
	return (times.User + times.System) * 1000
}
