package archive

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const (
	// journalFile names each day that a Writer changed, so that a Watcher need
	// not look at every file. It is a hint: a full scan finds what it lacks.
	journalFile = "changes"
	maxJournal  = 1 << 20
)

// noteChanges adds to the journal. The caller holds the write lock.
func (w *Writer) noteChanges(days []dayKey) error {
	if len(days) == 0 {
		return nil
	}
	path := w.archive.Path(CacheFolder, journalFile)
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if journal, err := disk.StampOf(path); err == nil && journal.Size > maxJournal {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	file, err := os.OpenFile(path, flags, disk.FileMode)
	if err != nil {
		return err
	}
	var lines []byte
	for _, key := range days {
		lines = append(lines, key.slug+"/"+string(key.day)+"\n"...)
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Close())
}

// readJournal returns the days noted since the last call. They are not complete
// if the journal was started anew meanwhile.
func (w *Watcher) readJournal() (noted map[string][]Day, complete bool, err error) {
	path := w.archive.Path(CacheFolder, journalFile)
	journal, err := disk.StampOf(path)
	if err != nil {
		return nil, false, err
	}
	from := w.journal
	w.journal = journal.Size
	if journal.Size <= from || w.fullScan.IsZero() {
		return nil, journal.Size == from, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false, disk.UnlessMissing(err)
	}
	content, err := io.ReadAll(io.NewSectionReader(file, from, journal.Size-from))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, false, err
	}
	noted, complete = map[string][]Day{}, true
	for text := range strings.Lines(string(content)) {
		slug, date, _ := strings.Cut(strings.TrimSuffix(text, "\n"), "/")
		complete = complete && checkDay(slug, Day(date)) == nil
		noted[slug] = append(noted[slug], Day(date))
	}
	return noted, complete, nil
}
