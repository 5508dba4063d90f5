package search

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A tracker knows which days the index has to read again.
type tracker struct {
	archive *archive.Archive
	watcher *archive.Watcher
	// groups is the archive's groups at the last take.
	groups []archive.Group
	// changed has an entry for each folder that the index has compared in full.
	changed map[string][]archive.Day
}

func newTracker(source *archive.Archive) *tracker {
	return &tracker{archive: source, changed: map[string][]archive.Day{}}
}

// take returns the days of some folders that changed since their last take, and
// the folders that were never taken. After an error, start again with a new tracker.
func (t *tracker) take(slugs []string) (days []groupDay, unknown []string, err error) {
	if t.groups, err = t.archive.Groups.List(); err != nil {
		return nil, nil, err
	}
	if err := t.poll(); err != nil {
		return nil, nil, err
	}
	for _, slug := range slugs {
		changed, known := t.changed[slug]
		if !known {
			unknown = append(unknown, slug)
		}
		for _, day := range changed {
			days = append(days, groupDay{slug, day})
		}
		t.changed[slug] = nil
	}
	return days, unknown, nil
}

func (t *tracker) poll() error {
	// The first poll looks at every file, which a command that searches once can skip.
	if len(t.changed) == 0 {
		return nil
	}
	if t.watcher == nil {
		t.watcher = t.archive.Watch()
		clear(t.changed)
	}
	files, err := t.watcher.Poll()
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // The path may be that of a hidden group.
	}
	if err != nil {
		return fmt.Errorf("look for changes in the archive's folders: %w", err)
	}
	for _, file := range files {
		if changed, known := t.changed[file.Slug]; known && !slices.Contains(changed, file.Day) {
			t.changed[file.Slug] = append(changed, file.Day)
		}
	}
	return nil
}

func (t *tracker) exists(slug string) bool {
	return slices.ContainsFunc(t.groups, func(group archive.Group) bool { return group.Slug == slug })
}
