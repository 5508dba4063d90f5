package audit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

var errDamaged = errors.New("damaged line")

// Latest returns the last limit entries that are visible, oldest first, or all of
// them with a limit of 0. It passes over damaged lines, and returns an error for each.
func (l *Log) Latest(limit int, visible func(Entry) bool) (entries []Entry, damaged []error, _ error) {
	content, err := os.ReadFile(l.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for i, line := range bytes.Split(content, []byte("\n")) {
		switch entry, err := decode(line); {
		case len(bytes.TrimSpace(line)) == 0:
		case errors.Is(err, errDamaged):
			damaged = append(damaged, fmt.Errorf("%s:%d: %w", l.path, i+1, err))
		case err != nil:
			return nil, nil, fmt.Errorf("%s:%d: %w", l.path, i+1, err)
		case visible(entry):
			entries = append(entries, entry)
		}
	}
	if limit > 0 {
		entries = entries[max(0, len(entries)-limit):]
	}
	return entries, damaged, nil
}

func decode(line []byte) (Entry, error) {
	var entry Entry
	err := json.Unmarshal(line, &entry)
	if entry.Version > formatVersion {
		return Entry{}, fmt.Errorf("format version %d, and this whatsapp-mcp knows %d: upgrade it", entry.Version, formatVersion)
	}
	if err != nil || entry.Version < 1 {
		return Entry{}, errDamaged
	}
	return entry, nil
}
