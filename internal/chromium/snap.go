package chromium

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Snap is a browser that is confined as a snap, as Ubuntu's Chromium is. It has a /tmp of
// its own, and of the home folder it sees only what is not hidden.
type Snap struct{ home, name string }

var snapCommand = regexp.MustCompile(`/snap/bin/([a-z0-9-]+)`)

// SnapOf returns nil for a browser that is no snap. A snap is started by its link
// in /snap/bin, or by a script that runs that link.
func SnapOf(path string) (*Snap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	start, err := io.ReadAll(io.LimitReader(file, 8<<10))
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	if strings.HasPrefix(string(start), "#!") {
		path += "\n" + string(start)
	}
	command := snapCommand.FindStringSubmatch(path)
	if command == nil {
		return nil, nil
	}
	home, err := os.UserHomeDir()
	return &Snap{home, command[1]}, err
}

// Dir is the snap's own folder, which outlives its updates.
func (s *Snap) Dir() string { return filepath.Join(s.home, "snap", s.name, "common") }

// Sees reports whether the snap can use a path.
func (s *Snap) Sees(path string) bool {
	if inHome, ok := strings.CutPrefix(path, s.home+"/"); ok {
		return strings.HasPrefix(inHome, "snap/"+s.name+"/") || !strings.HasPrefix(inHome, ".") && !strings.HasPrefix(inHome, "snap/")
	}
	return strings.HasPrefix(path, "/media/") || strings.HasPrefix(path, "/run/media/") || strings.HasPrefix(path, "/mnt/")
}
