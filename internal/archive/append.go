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

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const tornSuffix = ".torn"

// store appends lines to their days. A revision goes to the file of its original.
func (w *Writer) store(slug string, lines []filed) error {
	byDay := map[Day][]*Record{}
	for i := range lines {
		day := lines[i].day
		if day == "" {
			day = DayOf(w.archive.Time(lines[i].TS))
		}
		byDay[day] = append(byDay[day], lines[i].Record)
	}
	var changed []dayKey
	defer func() {
		if err := w.archive.noteChanges(changed); err != nil {
			slog.Warn("searches will see the newest messages late", "error", err)
		}
	}()
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		key := dayKey{slug, day}
		if err := w.storeDay(key, byDay[day]); err != nil {
			return withRemedy(err)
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
		if lines[i], err = record.encode(); err != nil {
			return err
		}
	}
	content := bytes.Join(append(lines, nil), []byte("\n"))
	after, err := appendLines(w.archive.dayPath(key.slug, key.day, plainSuffix), content)
	if err != nil || after.size != index.plain.size+int64(len(content)) {
		// The file was mended, or another program wrote too: read it anew.
		delete(w.indexes.days, key)
		return err
	}
	offset := index.plain.size
	for i, record := range records {
		length := len(lines[i]) + 1
		index.add(record, place{offset: offset, length: int32(length)})
		offset += int64(length)
	}
	index.plain = after
	return nil
}

// appendLines adds whole lines to a file durably, or leaves it as it was.
func appendLines(path string, content []byte) (stamp, error) {
	size, err := mendEnd(path)
	if err != nil {
		return stamp{}, err
	}
	if err := appendBytes(path, content); err != nil {
		if size == 0 {
			return stamp{}, errors.Join(err, unlessMissing(os.Remove(path)))
		}
		if now, statErr := stampOf(path); statErr != nil || now.size > size {
			err = errors.Join(err, statErr, os.Truncate(path, size))
		}
		return stamp{}, err
	}
	if size == 0 {
		if err := durable.SyncFolder(filepath.Dir(path)); err != nil {
			return stamp{}, err
		}
	}
	return stampOf(path)
}

func appendBytes(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, privateFile)
	if err != nil {
		return err
	}
	return durable.WriteAndClose(file, content)
}

// mendEnd makes a file end with a whole line, and returns its size. What a crash
// left of a line moves to a file beside it, because jq would stop there.
func mendEnd(path string) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, unlessMissing(err)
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
