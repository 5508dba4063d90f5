package search

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/dirwatch"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A tracker knows the archive's groups, and which days the index has to look at
// again. With the kernel's help, learning that nothing changed takes two system
// calls however large the archive is.
type tracker struct {
	archive *archive.Archive

	mutex  sync.Mutex
	kernel dirwatch.Watcher
	// root is the archive's folder while the kernel follows it and all its groups.
	root fs.FileInfo
	// polled stands in where the kernel cannot help.
	polled *archive.Watcher
	groups []archive.Group
	// suspects has an entry for each folder that the index has compared in full.
	suspects map[string]map[archive.Day]bool
}

// currentGroups returns a list that must not be changed.
func (t *tracker) currentGroups() ([]archive.Group, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	err := t.refresh()
	if err != nil {
		t.root = nil
	}
	return t.groups, err
}

func (t *tracker) refresh() (err error) {
	if t.polled == nil {
		changes, complete, err := t.kernel.Drain()
		if err != nil {
			return err
		}
		root, statErr := os.Stat(t.archive.Dir())
		switch {
		case statErr != nil: // Reading the groups tells a missing archive from a faulty one.
			t.root, t.suspects = nil, nil
		case !complete || t.root == nil || !os.SameFile(root, t.root) || !t.note(changes):
			if err := t.follow(root); err != nil {
				return err
			}
		case len(changes) == 0:
			return nil
		}
	}
	t.groups, err = t.archive.Groups.List()
	return err
}

// note marks the days that changed. It reports false when a folder came or went.
func (t *tracker) note(changes []dirwatch.Change) bool {
	for _, change := range changes {
		if change.Dir == t.archive.Dir() || change.Name == "" {
			if strings.HasPrefix(change.Name, ".") {
				continue
			}
			return false
		}
		date, _, _ := strings.Cut(change.Name, ".")
		if day, err := archive.ParseDay(date); err == nil {
			t.suspect(filepath.Base(change.Dir), day)
		}
	}
	return true
}

func (t *tracker) suspect(slug string, day archive.Day) {
	if days := t.suspects[slug]; days != nil {
		days[day] = true
	}
}

// follow starts afresh. It watches every folder, since an empty one may become a group.
func (t *tracker) follow(root fs.FileInfo) error {
	t.root, t.suspects = root, nil
	refusal := t.kernel.Add(t.archive.Dir())
	entries, err := os.ReadDir(t.archive.Dir())
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(t.archive.Dir(), entry.Name())
		if info, err := os.Stat(path); refusal == nil && err == nil && info.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			refusal = t.kernel.Add(path)
		}
	}
	if refusal == nil {
		return nil
	}
	slog.Debug("the archive's files are polled for changes", "cause", refusal)
	t.polled = t.archive.Watch()
	return t.kernel.Close()
}

// take returns the days of some folders that may have changed since the last
// take, as of the last currentGroups, and the folders of which nothing is known.
func (t *tracker) take(slugs []string) (days []place, unknown []string, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.polled != nil {
		files, err := t.polled.Poll()
		if err != nil {
			t.polled, t.suspects = t.archive.Watch(), nil
			return nil, nil, err
		}
		for _, file := range files {
			t.suspect(file.Slug, file.Day)
		}
	}
	if t.suspects == nil {
		t.suspects = map[string]map[archive.Day]bool{}
	}
	for _, slug := range slugs {
		if t.suspects[slug] == nil {
			t.suspects[slug] = map[archive.Day]bool{}
			unknown = append(unknown, slug)
		}
		for day := range t.suspects[slug] {
			days = append(days, place{slug, day})
		}
		clear(t.suspects[slug])
	}
	return days, unknown, nil
}

// exists reports whether slug was a group at the last currentGroups.
func (t *tracker) exists(slug string) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.ContainsFunc(t.groups, func(group archive.Group) bool { return group.Slug == slug })
}

// forget makes every folder unknown.
func (t *tracker) forget() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.suspects = nil
}

func (t *tracker) close() error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.root = nil
	return t.kernel.Close()
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (t *tracker) count() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.groups)
}
