// Package cursor keeps the records that did not fit a reply, so that any
// process can return the next ones without doing the work again.
package cursor

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Lifetime is how long a cursor works.
const Lifetime = time.Hour

// Store holds lists of records R, each under a header H.
type Store[H, R any] struct{ Dir string }

// Position is a place in a stored list.
type Position struct {
	name   string
	offset int64
}

// String is the cursor that callers see.
func (p Position) String() string { return fmt.Sprintf("%s.%d", p.name, p.offset) }

var cursorForm = regexp.MustCompile(`^([A-Z2-7]{26})\.(\d{1,15})$`)

// Save stores records and returns the position of the first.
func (s Store[H, R]) Save(header H, records []R) (_ Position, err error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return Position{}, err
	}
	if err := s.sweep(); err != nil {
		return Position{}, err
	}
	name := rand.Text()
	file, err := os.OpenFile(filepath.Join(s.Dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return Position{}, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := json.NewEncoder(file).Encode(header); err != nil {
		return Position{}, err
	}
	offset, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return Position{}, err
	}
	buffered := bufio.NewWriter(file)
	encoder := json.NewEncoder(buffered)
	for _, record := range records {
		if err := encoder.Encode(record); err != nil {
			return Position{}, err
		}
	}
	return Position{name, offset}, buffered.Flush()
}

func (s Store[H, R]) sweep() error {
	entries, err := os.ReadDir(s.Dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > Lifetime {
			err = os.Remove(filepath.Join(s.Dir, entry.Name()))
		}
		// Another process may be sweeping too.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Page is some stored records.
type Page[H, R any] struct {
	Header  H
	Records []R

	after []Position
	size  int64
}

// After returns the cursor that follows the first count records, or "" at the end.
func (p Page[H, R]) After(count int) string {
	if count == 0 || p.after[count-1].offset >= p.size {
		return ""
	}
	return p.after[count-1].String()
}

// Load returns up to limit records from a cursor on.
func (s Store[H, R]) Load(cursor string, limit int) (page Page[H, R], err error) {
	unknown := failure.New(failure.InvalidArgument, "The cursor is not one that was given out in the last %s. Repeat the call without it.", Lifetime)
	parts := cursorForm.FindStringSubmatch(cursor)
	if parts == nil {
		return page, unknown
	}
	start, err := strconv.ParseInt(parts[2], 10, 64)
	if err != nil {
		return page, err
	}
	file, err := os.Open(filepath.Join(s.Dir, parts[1]))
	if errors.Is(err, fs.ErrNotExist) {
		return page, unknown
	}
	if err != nil {
		return page, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return page, err
	}
	page.size = info.Size()
	head := json.NewDecoder(file)
	if err := head.Decode(&page.Header); err != nil {
		return page, fmt.Errorf("%s: %w", file.Name(), err)
	}
	if time.Since(info.ModTime()) > Lifetime || start <= head.InputOffset() || start >= page.size {
		return page, unknown
	}
	lines := bufio.NewReader(io.NewSectionReader(file, start, page.size-start))
	for offset := start; offset < page.size && len(page.Records) < limit; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return page, fmt.Errorf("%s: %w", file.Name(), err)
		}
		var record R
		if json.Unmarshal(line, &record) != nil {
			return page, unknown
		}
		offset += int64(len(line))
		page.Records, page.after = append(page.Records, record), append(page.after, Position{parts[1], offset})
	}
	return page, nil
}
