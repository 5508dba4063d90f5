package audit

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
)

// ErrDamaged marks a line that is not an entry. Reading can go on after it.
var ErrDamaged = errors.New("damaged line")

// Entries yields the log, oldest first. Any error but ErrDamaged ends it.
func (l *Log) Entries() iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		file, err := os.Open(l.path)
		if err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				yield(Entry{}, err)
			}
			return
		}
		defer file.Close() //nolint:errcheck // Only read from.
		reader := bufio.NewReader(file)
		for number := 1; ; number++ {
			line, err := reader.ReadBytes('\n')
			if err != nil && !errors.Is(err, io.EOF) {
				yield(Entry{}, err)
				return
			}
			if len(line) == 0 {
				return
			}
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			entry, err := decode(line)
			if err != nil {
				err = fmt.Errorf("%s:%d: %w", l.path, number, err)
			}
			if !yield(entry, err) || err != nil && !errors.Is(err, ErrDamaged) {
				return
			}
		}
	}
}

// Latest yields the last limit entries that are visible, or all of them with a limit of 0.
func (l *Log) Latest(limit int, visible func(Entry) bool) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		var latest []Entry
		for entry, err := range l.Entries() {
			switch {
			case err == nil && !visible(entry):
			case err == nil && limit > 0:
				latest = append(latest[max(0, len(latest)+1-limit):], entry)
			case !yield(entry, err):
				return
			}
		}
		for _, entry := range latest {
			if !yield(entry, nil) {
				return
			}
		}
	}
}

func decode(line []byte) (Entry, error) {
	var entry Entry
	err := json.Unmarshal(line, &entry)
	if entry.Version > formatVersion {
		return Entry{}, fmt.Errorf("format version %d, and this whatsapp-mcp knows %d: upgrade it", entry.Version, formatVersion)
	}
	if err != nil || entry.Version < 1 {
		return Entry{}, ErrDamaged
	}
	return entry, nil
}
