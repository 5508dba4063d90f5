package archive

import (
	"maps"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const fullScanEvery = 30 * time.Second

// Watcher tells an index which days to read again, by looking at the files.
// It is not safe for concurrent use.
type Watcher struct {
	archive  *Archive
	folders  map[string]*watchedFolder
	fullScan time.Time
}

type watchedFolder struct {
	stamp  disk.Stamp
	days   map[Day]string
	newest Day
}

// Watch returns a watcher whose first Poll reports every day of every group.
func (a *Archive) Watch() *Watcher {
	return &Watcher{archive: a, folders: map[string]*watchedFolder{}}
}

// Poll returns the days that came, changed or went (empty Stamp) since the last
// Poll. It looks at each group's newest day, and at all days of a folder whose
// own time has changed. So it sees at once what a Writer does, and another
// program's lines in an older day within 30 seconds. After an error, start again
// with a new Watcher.
func (w *Watcher) Poll() ([]DayFile, error) {
	now := w.archive.Now()
	full := now.Sub(w.fullScan).Abs() >= fullScanEvery
	if full {
		w.fullScan = now
	}
	slugs, err := w.archive.Groups.Folders()
	if err != nil {
		return nil, err
	}
	for _, slug := range slugs {
		if w.folders[slug] == nil {
			w.folders[slug] = &watchedFolder{days: map[Day]string{}}
		}
	}
	var changed []DayFile
	for _, slug := range slices.Sorted(maps.Keys(w.folders)) {
		files, err := w.pollFolder(slug, full)
		if err != nil {
			return nil, err
		}
		changed = append(changed, files...)
	}
	return changed, nil
}

func (w *Watcher) pollFolder(slug string, full bool) ([]DayFile, error) {
	folder := w.folders[slug]
	current, err := disk.StampOf(w.archive.Path(slug))
	if err != nil {
		return nil, err
	}
	if current.Missing() {
		delete(w.folders, slug)
	}
	var candidates []Day
	if full || current != folder.stamp || current.Missing() {
		if folder.stamp = current; !current.Settled() {
			folder.stamp = disk.Stamp{}
		}
		days, err := w.archive.Days.List(slug)
		if err != nil {
			return nil, err
		}
		if len(days) > 0 {
			folder.newest = days[len(days)-1]
		}
		candidates = slices.AppendSeq(days, maps.Keys(folder.days))
	} else if folder.newest != "" {
		candidates = []Day{folder.newest}
	}
	slices.Sort(candidates)
	var changed []DayFile
	for _, day := range slices.Compact(candidates) {
		file, err := w.archive.Days.File(slug, day)
		if err != nil {
			return nil, err
		}
		if file.Stamp != folder.days[day] {
			changed = append(changed, file)
		}
		if folder.days[day] = file.Stamp; file.Stamp == "" {
			delete(folder.days, day)
		}
	}
	return changed, nil
}
