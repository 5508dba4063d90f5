// Package audit keeps the append-only log of sends and destructive acts.
package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

const formatVersion = 1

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
	ChatID         string `json:"chatId,omitempty"`
	Text           string `json:"text,omitempty"`
	File           string `json:"file,omitempty"`
	MessageID      string `json:"messageId,omitempty"`
	IdempotencyKey string `json:"idempotencyKey,omitempty"`
	// Mentions has the ids of the members whom Text notifies, with spaces between.
	Mentions string `json:"mentions,omitempty"`
	// Forwarded is the id of the message that was passed on.
	Forwarded string `json:"forwarded,omitempty"`
	// Removed is a draft that was cleared, or the text that an edit or a deletion took away.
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
	lock := filepath.Join(filepath.Dir(l.path), "audit.lock")
	if err := durable.Locked(context.Background(), lock, func() error { return l.append(entry) }); err != nil {
		return fmt.Errorf("write the audit log (WA_MCP_STATE_DIR): %w", err)
	}
	return nil
}

func (l *Log) append(entry Entry) error {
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

// writeLine starts a new line first if a killed writer left the last one unfinished.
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
