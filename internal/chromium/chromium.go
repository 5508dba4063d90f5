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

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
)

const (
	startTimeout = 60 * time.Second
	exitTimeout  = 10 * time.Second
	logName      = "stderr.log"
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
	snap, err := SnapOf(path)
	parent := os.TempDir()
	if snap != nil && err == nil {
		parent = snap.Dir() // We could not read the port from a profile in the snap's own /tmp.
		err = os.MkdirAll(parent, 0o700)
	}
	if err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp(parent, "whatsapp-mcp-browser-")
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
	if err := wait.Until(ctx, startTimeout, "the browser's CDP port", browser.readPort); err != nil {
		return nil, errors.Join(err, browser.Close())
	}
	return browser, nil
}

func (h *Headless) readPort() (found bool, _ error) {
	content, err := os.ReadFile(filepath.Join(h.profile, "DevToolsActivePort"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if port, _, whole := strings.Cut(string(content), "\n"); whole {
		h.Port, err = strconv.Atoi(port)
		return true, err
	}
	select {
	case <-h.exited:
		output, err := os.ReadFile(filepath.Join(h.profile, logName))
		return false, errors.Join(fmt.Errorf("the browser ended before it opened a CDP port:\n%s", output), err)
	default:
		return false, nil
	}
}

// Close ends the browser and deletes its profile.
func (h *Headless) Close() error {
	if err := killGroup(h.process); err != nil {
		return fmt.Errorf("end the browser: %w", err)
	}
	<-h.exited
	// Killed children can still be finishing a write into the profile.
	var removal error
	err := wait.Until(context.Background(), exitTimeout, "the browser's profile to be free", func() (bool, error) {
		removal = os.RemoveAll(h.profile)
		return removal == nil, nil
	})
	return errors.Join(err, removal)
}
