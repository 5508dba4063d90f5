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

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const tornSuffix = ".torn"

// store appends lines to their days. A revision goes to the file of its original.
func (w *Writer) store(slug string, lines []match.Stored) error {
	byDay := map[Day][]*Record{}
	for i := range lines {
		day := Day(lines[i].Day)
		if day == "" {
			day = DayOf(w.archive.Time(lines[i].TS))
		}
		byDay[day] = append(byDay[day], lines[i].Record)
	}
	var changed []dayKey
	defer func() {
		if err := w.noteChanges(changed); err != nil {
			slog.Warn("searches will see the newest messages late", "error", err)
		}
	}()
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		key := dayKey{slug, day}
		if err := w.storeDay(key, byDay[day]); err != nil {
			return disk.WithRemedy(err)
		}
		changed = append(changed, key)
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
		// The file was mended, or another program wrote too: read it anew.
		delete(w.indexes.days, key)
		return err
	}
	offset := index.plain.Size
	for i, record := range records {
		length := len(lines[i]) + 1
		index.add(record, place{offset: offset, length: int32(length)})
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
	aside := strings.TrimSuffix(path, plainSuffix) + tornSuffix // Out of the way of *.ndjson*.
	if err := appendBytes(aside, append(content[whole:], '\n')); err != nil {
		return 0, err
	}
	slog.Warn("moved a torn last line out of the archive; every whole line is intact", "to", aside)
	return int64(whole), os.Truncate(path, int64(whole))
}
