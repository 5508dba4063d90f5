package archive

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const tornSuffix = ".torn"

// store appends lines to their days. A revision goes to the file of its original.
func (w *Writer) store(group Group, lines []match.Stored) error {
	byDay := map[Day][]*Record{}
	for i := range lines {
		if err := w.archive.Files.checkNotRemoved(lines[i].File); err != nil {
			return err
		}
		day := Day(lines[i].Day)
		if day == "" {
			day = DayOf(w.archive.Time(lines[i].TS))
		}
		byDay[day] = append(byDay[day], lines[i].Record)
	}
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		if err := w.storeDay(dayKey{group.Slug, day}, byDay[day]); err != nil {
			return disk.WithRemedy(err)
		}
		if day != group.Last || day != w.archive.Today() {
			// A Watcher looks at older days only when the folder's time changes.
			if err := os.Chtimes(w.archive.Path(group.Slug), time.Time{}, time.Now()); err != nil {
				slog.Warn("searches will see some messages up to 30 s late", "error", err)
			}
		}
	}
	return nil
}

func (w *Writer) storeDay(key dayKey, records []*Record) error {
	index, err := w.index(key)
	if err != nil {
		return err
	}
	lines := make([][]byte, len(records))
	for i, record := range records {
		if lines[i], err = record.MarshalJSON(); err != nil {
			return err
		}
	}
	content := bytes.Join(append(lines, nil), []byte("\n"))
	after, err := appendLines(w.archive.Days.path(key.slug, key.day, plainSuffix), content)
	if err != nil || after.Size != index.plain.Size+int64(len(content)) {
		// The file was repaired, or another program wrote too, so the index is stale.
		delete(w.indexes, key)
		return err
	}
	offset := index.plain.Size
	for i, record := range records {
		length := len(lines[i]) + 1
		index.add(record, location{offset: offset, length: int32(length)})
		offset += int64(length)
	}
	index.plain = after
	return nil
}

// appendLines adds whole lines to a file durably, or leaves it as it was.
func appendLines(path string, content []byte) (disk.Stamp, error) {
	size, err := repairEnd(path)
	if err != nil {
		return disk.Stamp{}, err
	}
	if err := appendBytes(path, content); err != nil {
		if size == 0 {
			return disk.Stamp{}, errors.Join(err, disk.UnlessMissing(os.Remove(path)))
		}
		if now, statErr := disk.StampOf(path); statErr != nil || now.Size > size {
			err = errors.Join(err, statErr, os.Truncate(path, size))
		}
		return disk.Stamp{}, err
	}
	if size == 0 {
		if err := durable.SyncFolder(filepath.Dir(path)); err != nil {
			return disk.Stamp{}, err
		}
	}
	return disk.StampOf(path)
}

func appendBytes(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, disk.FileMode)
	if err != nil {
		return err
	}
	return durable.WriteAndClose(file, content)
}

// repairEnd makes a file end with a whole line, and returns its size. What a crash
// left of a line moves to a file beside it, because jq would stop there.
func repairEnd(path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, disk.UnlessMissing(err)
	}
	last := []byte{'\n'}
	size, err := file.Seek(0, io.SeekEnd)
	if size > 0 {
		_, err = file.ReadAt(last, size-1)
	}
	if err = errors.Join(err, file.Close()); err != nil || last[0] == '\n' {
		return size, err
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	whole := bytes.LastIndexByte(content, '\n') + 1
	if new(Record).UnmarshalJSON(content[whole:]) == nil {
		return int64(len(content)) + 1, appendBytes(path, []byte{'\n'})
	}
	aside := strings.TrimSuffix(path, plainSuffix) + tornSuffix // The pattern *.ndjson* must not match it.
	if err := appendBytes(aside, append(content[whole:], '\n')); err != nil {
		return 0, err
	}
	slog.Warn("moved a torn last line out of the archive; every whole line is intact", "to", aside)
	return int64(whole), os.Truncate(path, int64(whole))
}
