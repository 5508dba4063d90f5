package launcher

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const knownApp = "/opt/WhatsApp Desktop/whatsapp-linux-desktop"

// Program is what shows WhatsApp.
type Program struct {
	Path string `json:"path"`
	// Electron is an app that opens WhatsApp by itself. Anything else is run as a browser.
	Electron bool `json:"electron"`
	// Profile is empty when an Electron app uses its usual one.
	Profile string `json:"profile,omitempty"`

	// executable is Path without symbolic links.
	executable string
	// wrapper is set for a script, a snap or an AppImage, whose processes have another executable.
	wrapper bool
	// mayStartApp is set for a wrapper whose name or first lines mention WhatsApp.
	mayStartApp bool
}

// Find returns the configured app, the installed one or a browser, in that order.
func Find(settings config.Config) (Program, error) {
	path, err := findPath(settings)
	if err != nil {
		return Program{}, err
	}
	program := Program{Profile: string(settings.Launcher.ProfileDir)}
	if program.Path, err = filepath.Abs(path); err != nil {
		return Program{}, err
	}
	if program.executable, err = filepath.EvalSymlinks(program.Path); err != nil {
		return Program{}, err
	}
	start, err := readStart(program.executable)
	if err != nil {
		return Program{}, err
	}
	snap, err := chromium.SnapOf(program.Path)
	if err != nil {
		return Program{}, err
	}
	program.wrapper = snap != nil || strings.HasPrefix(start, "#!") || strings.EqualFold(filepath.Ext(program.executable), ".AppImage")
	program.mayStartApp = program.wrapper && mentionsWhatsApp(filepath.Base(program.executable)+start)
	// A browser must not be taken for the app, because its usual profile is the user's everyday one.
	program.Electron = !program.wrapper && hasElectronLayout(program.executable)
	if !program.Electron {
		program.Profile = cmp.Or(program.Profile, filepath.Join(string(settings.StateDir), "profile"))
	}
	if snap != nil && !snap.Sees(program.Profile) {
		if settings.Launcher.ProfileDir != "" {
			return Program{}, fmt.Errorf("WA_MCP_PROFILE_DIR: %s is a snap, which cannot use %s. Choose a folder in %s", program.Path, program.Profile, snap.Dir())
		}
		program.Profile = filepath.Join(snap.Dir(), "whatsapp-mcp")
	}
	return program, nil
}

func findPath(settings config.Config) (string, error) {
	if app := settings.Launcher.App; app != "" {
		path, err := exec.LookPath(app)
		if err != nil {
			return "", fmt.Errorf("--app or WA_MCP_APP: %w", err)
		}
		return path, nil
	}
	if path, err := exec.LookPath(knownApp); err == nil {
		return path, nil
	}
	return chromium.Find(settings.Browser)
}

func hasElectronLayout(executable string) bool {
	return slices.ContainsFunc([]string{"resources/app.asar", "resources/app", "../Resources/app.asar"}, func(name string) bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(executable), name))
		return err == nil
	})
}

func mentionsWhatsApp(text string) bool { return strings.Contains(strings.ToLower(text), "whatsapp") }

func readStart(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	start, err := io.ReadAll(io.LimitReader(file, 8<<10))
	return string(start), errors.Join(err, file.Close())
}

// sandboxObstacle says why the program cannot have its sandbox, or is empty.
func (p Program) sandboxObstacle(root bool) string {
	if runtime.GOOS != "linux" {
		return ""
	}
	if root {
		return "Chromium has none for root"
	}
	helper := filepath.Join(filepath.Dir(p.executable), "chrome-sandbox")
	if info, err := os.Stat(helper); p.Electron && err == nil && info.Mode()&os.ModeSetuid == 0 {
		return helper + " is not setuid root"
	}
	return ""
}
