// Package chromium finds a Chromium and runs throw-away headless instances of it.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	startTimeout = 60 * time.Second
	exitTimeout  = 10 * time.Second
	pollInterval = 20 * time.Millisecond
)

var knownNames = []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"}

// Find returns the path of the configured browser or, with none configured,
// of the first Chrome or Chromium on PATH.
func Find(configured string) (string, error) {
	if configured != "" {
		path, err := exec.LookPath(configured)
		if err != nil {
			return "", fmt.Errorf("WA_MCP_BROWSER: %w", err)
		}
		return path, nil
	}
	for _, name := range knownNames {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errors.New("no Chromium or Chrome on PATH: install one, or set WA_MCP_BROWSER to its path")
}

// Headless is a running browser with a profile that is deleted on Close.
type Headless struct {
	// Port is the CDP port on 127.0.0.1.
	Port int

	process *os.Process
	exited  chan struct{}
	profile string
}

// StartHeadless runs the browser at path with extra flags and URLs, and waits
// for its CDP port. The context bounds only the start.
func StartHeadless(ctx context.Context, path string, extra ...string) (*Headless, error) {
	profile, err := os.MkdirTemp("", "whatsapp-mcp-browser-")
	if err != nil {
		return nil, err
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--disable-extensions", "--disable-breakpad", "--disable-dev-shm-usage", "--mute-audio",
		"--remote-debugging-port=0", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to run as root otherwise.
	}
	log, err := os.Create(filepath.Join(profile, logName))
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(profile))
	}
	cmd := exec.Command(path, append(args, extra...)...)
	cmd.Stderr = log
	cmd.SysProcAttr = ownGroup()
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("start %s: %w", path, err), log.Close(), os.RemoveAll(profile))
	}
	browser := &Headless{process: cmd.Process, exited: make(chan struct{}), profile: profile}
	go func() {
		// The exit status goes where a failed start looks for its cause.
		fmt.Fprintln(log, "exit:", cmd.Wait())
		if err := log.Close(); err != nil {
			fmt.Fprintln(os.Stderr, "close the browser's log:", err)
		}
		close(browser.exited)
	}()
	if err := browser.awaitPort(ctx); err != nil {
		return nil, errors.Join(err, browser.Close())
	}
	return browser, nil
}

const logName = "stderr.log"

func (h *Headless) awaitPort(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for {
		content, err := os.ReadFile(filepath.Join(h.profile, "DevToolsActivePort"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if port, _, whole := strings.Cut(string(content), "\n"); whole {
			h.Port, err = strconv.Atoi(port)
			return err
		}
		select {
		case <-h.exited:
			output, err := os.ReadFile(filepath.Join(h.profile, logName))
			return errors.Join(fmt.Errorf("the browser ended before it opened a CDP port:\n%s", output), err)
		case <-ctx.Done():
			return fmt.Errorf("wait for the browser's CDP port: %w", ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

// PID is the id of the browser's main process.
func (h *Headless) PID() int { return h.process.Pid }

// Close ends the browser and deletes its profile.
func (h *Headless) Close() error {
	if err := killGroup(h.process); err != nil {
		return fmt.Errorf("end the browser: %w", err)
	}
	<-h.exited
	// Killed children can still be finishing a write into the profile.
	deadline := time.Now().Add(exitTimeout)
	for {
		err := os.RemoveAll(h.profile)
		if err == nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pollInterval)
	}
}
