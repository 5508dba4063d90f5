// Package audit keeps the append-only log of sends and destructive acts.
package audit

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

const (
	formatVersion = 1

	lockTimeout = 30 * time.Second
	lockPoll    = 5 * time.Millisecond
)

// Outcomes other than an error key.
const (
	// Attempt is written before the irreversible step. If nothing follows it, the act may have happened.
	Attempt = "attempt"
	OK      = "ok"
)

// Entry is one line of the log. Append fills in Version, Time and PID.
type Entry struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	PID     int       `json:"pid"`
	// Action is the tool's name.
	Action string `json:"action"`
	// Outcome is Attempt, OK or an error key.
	Outcome        string `json:"outcome"`
	Chat           string `json:"chat,omitempty"`
	Text           string `json:"text,omitempty"`
	File           string `json:"file,omitempty"`
	MessageID      string `json:"messageId,omitempty"`
	IdempotencyKey string `json:"idempotencyKey,omitempty"`
	// Removed is a draft that was cleared.
	Removed string `json:"removed,omitempty"`
}

// Log is safe for concurrent use, also across processes.
type Log struct{ path string }

// New returns the log in stateDir. It touches nothing.
func New(stateDir string) *Log { return &Log{path: filepath.Join(stateDir, "audit.ndjson")} }

// Path is the log's file.
func (l *Log) Path() string { return l.path }

// Append returns once the entry is on disk.
func (l *Log) Append(entry Entry) error {
	if err := l.append(entry); err != nil {
		return fmt.Errorf("write the audit log (WA_MCP_STATE_DIR): %w", err)
	}
	return nil
}

func (l *Log) append(entry Entry) (err error) {
	if err := os.MkdirAll(filepath.Dir(l.path), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(filepath.Join(filepath.Dir(l.path), "audit.lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()

	entry.Version, entry.PID = formatVersion, os.Getpid()
	if entry.Time.IsZero() {
		entry.Time = time.Now()
	}
	line, err := printable.JSON(entry)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(writeLine(file, line), file.Sync(), file.Close())
}

// writeLine first ends a line that a killed writer left torn.
func writeLine(file *os.File, line []byte) error {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	if size > 0 {
		last := make([]byte, 1)
		if _, err := file.ReadAt(last, size-1); err != nil {
			return err
		}
		if last[0] != '\n' {
			line = append([]byte{'\n'}, line...)
		}
	}
	_, err = file.Write(append(line, '\n'))
	return err
}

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

// Latest is Entries cut to the last limit entries, or whole with a limit of 0.
// Errors come first.
func (l *Log) Latest(limit int) iter.Seq2[Entry, error] {
	if limit <= 0 {
		return l.Entries()
	}
	return func(yield func(Entry, error) bool) {
		var latest []Entry
		for entry, err := range l.Entries() {
			if err == nil {
				latest = append(latest[max(0, len(latest)+1-limit):], entry)
			} else if !yield(Entry{}, err) {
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
