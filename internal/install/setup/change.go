package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"
	"github.com/rogpeppe/go-internal/diff"
)

const maxFileBytes = 2 << 20

// fileChange is a file before and after. Nil means that it does not exist.
type fileChange struct {
	path          string
	before, after []byte
}

// verb is create, update or remove.
func (c fileChange) verb() string {
	switch {
	case c.before == nil:
		return "create"
	case c.after == nil:
		return "remove"
	}
	return "update"
}

func (c fileChange) isNeeded() bool {
	return (c.before == nil) != (c.after == nil) || !bytes.Equal(c.before, c.after)
}

// lines returns the lines that go and come, with secrets hidden.
func (c fileChange) lines() []string {
	var lines []string
	_, hunks, _ := strings.Cut(string(diff.Diff("", c.before, "", c.after)), "\n@@")
	for line := range strings.Lines(withoutSecrets(hunks)) {
		if line[0] == '+' || line[0] == '-' {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	return lines
}

// apply replaces the file in one step. It keeps the file's mode, and writes
// through a symbolic link, as into a repository of dotfiles.
func (c fileChange) apply() error {
	if c.after == nil {
		return os.Remove(c.path)
	}
	path := c.path
	if _, err := os.Lstat(path); err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := maybe.WriteFile(path, c.after, 0o600); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

// read returns nil for a file that does not exist.
func read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if target, err := os.Readlink(path); err == nil {
			return nil, fmt.Errorf("%s is a link to %s, which does not exist", path, target)
		}
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MiB", path, maxFileBytes>>20)
	}
	return os.ReadFile(path)
}

// marker starts the files that setup owns whole.
const marker = "# Written by whatsapp-mcp setup, which also replaces and removes it.\n"

func isOurs(content []byte) bool { return bytes.HasPrefix(content, []byte(marker)) }

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
