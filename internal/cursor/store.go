package cursor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Lifetime is how long a stored list is kept.
const Lifetime = time.Hour

// Store keeps lists of records R, each under a header H, so that any process can
// return the next page. A list is a file of JSON lines, named after its cursor.
type Store[H, R any] struct{ Dir string }

// NewList returns the start of a list that is not stored yet.
func (c Cursor) NewList() Cursor { return c.At(rand.Int64(), 0) }

func (s Store[H, R]) path(list Cursor) string {
	return filepath.Join(s.Dir, fmt.Sprintf("%x-%x", list.request, list.Position))
}

// Save stores a list under a cursor from NewList, and deletes the expired lists.
func (s Store[H, R]) Save(list Cursor, header H, records []R) error {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	err := encoder.Encode(header)
	for i := 0; err == nil && i < len(records); i++ {
		err = encoder.Encode(records[i])
	}
	if err := errors.Join(err, os.MkdirAll(s.Dir, 0o700), s.deleteExpired()); err != nil {
		return err
	}
	return os.WriteFile(s.path(list), content.Bytes(), 0o600)
}

func (s Store[H, R]) deleteExpired() error {
	entries, err := os.ReadDir(s.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > Lifetime {
			err = os.Remove(filepath.Join(s.Dir, entry.Name()))
		}
		// Another process may have deleted it first.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Load returns up to limit records from a cursor on.
func (s Store[H, R]) Load(from Cursor, limit int) (header H, records []R, _ error) {
	unknown := failure.New(failure.InvalidArgument, "The cursor is not one that was given out in the last %s. Repeat the call without it.", Lifetime)
	info, err := os.Stat(s.path(from))
	if errors.Is(err, fs.ErrNotExist) || err == nil && time.Since(info.ModTime()) > Lifetime {
		return header, nil, unknown
	}
	content, err := os.ReadFile(s.path(from))
	if err != nil {
		return header, nil, err
	}
	lines := slices.Collect(bytes.Lines(content))
	if from.Skip >= int64(len(lines)-1) {
		return header, nil, unknown
	}
	err = json.Unmarshal(lines[0], &header)
	lines = lines[1+from.Skip:]
	records = make([]R, min(limit, len(lines)))
	for i := 0; err == nil && i < len(records); i++ {
		err = json.Unmarshal(lines[i], &records[i])
	}
	if err != nil {
		return header, nil, fmt.Errorf("%s: %w", s.path(from), err)
	}
	return header, records, nil
}
