package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

// ForThisUser fills in the folders, the variables and the executable of the running process.
func (o *Options) ForThisUser() (err error) {
	o.ConfigHome, o.DataHome, o.DataDirs, o.Linux = config.Home(), xdg.DataHome, xdg.DataDirs, runtime.GOOS == "linux"
	o.Home, o.ClaudeDir, o.CodexDir = xdg.Home, os.Getenv("CLAUDE_CONFIG_DIR"), os.Getenv("CODEX_HOME")
	if o.AppData, err = os.UserConfigDir(); err != nil {
		return err
	}
	if o.Variables, err = withAbsolutePaths(config.Environment()); err != nil {
		return err
	}
	defaults, err := config.Parse(map[string]string{})
	if err != nil {
		return err
	}
	o.StateDir = cmp.Or(o.Variables[config.Prefix+"STATE_DIR"], string(defaults.StateDir))
	o.ArchiveDir = cmp.Or(o.Variables[config.Prefix+"ARCHIVE_DIR"], string(defaults.Archive.Dir))
	o.Executable, err = executable()
	return err
}

func withAbsolutePaths(variables map[string]string) (_ map[string]string, err error) {
	for name, value := range variables {
		if variables[name], err = absolute(name, value); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return variables, nil
}

// absolute writes a variable's paths so that they mean the same in any working folder.
func absolute(name, value string) (string, error) {
	isProgram := name == config.Prefix+"APP" || name == config.Prefix+"BROWSER"
	switch {
	case strings.HasSuffix(name, "_DIRS"):
		var paths config.Paths
		if err := paths.UnmarshalText([]byte(value)); err != nil {
			return "", err
		}
		return writeList(paths)
	case strings.HasSuffix(name, "_DIR"), isProgram && filepath.Base(value) != value:
		var path config.Path
		err := path.UnmarshalText([]byte(value))
		return string(path), err
	}
	return value, nil
}

func writeList(paths config.Paths) (string, error) {
	entries := make([]string, len(paths))
	for i, path := range paths {
		if entries[i] = string(path); strings.Contains(entries[i], ",") {
			array, err := json.Marshal(paths)
			return string(array), err
		}
	}
	return strings.Join(entries, ","), nil
}

// executable is the path by which clients, the menu and systemd will run this program.
func executable() (string, error) {
	running, err := os.Executable()
	if err != nil {
		return "", err
	}
	if strings.Contains(filepath.ToSlash(running), "/go-build") {
		return "", errors.New("`go run` makes a temporary binary: run `go install ./cmd/whatsapp-mcp`, then `whatsapp-mcp setup`")
	}
	// A link on PATH outlives the versioned folder that it points into.
	if onPath, err := exec.LookPath("whatsapp-mcp"); err == nil && isSameFile(onPath, running) {
		return onPath, nil
	}
	return running, nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
