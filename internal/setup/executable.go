package setup

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Executable is the path by which clients, the menu and systemd will run this program.
func Executable() (string, error) {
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
