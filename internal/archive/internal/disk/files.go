// Package disk has the file operations that the parts of the archive share:
// locks, versioned JSON documents, change stamps and errors that name a remedy.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

// The modes of the archive's files and folders.
const (
	FileMode   = 0o600
	FolderMode = 0o700
)

const (
	// CacheFolder holds locks and derived data.
	CacheFolder = ".cache"
	// CaptureFolder holds the tap's last report, the gaps and the progress of sweeps.
	CaptureFolder = ".capture"
	// FilesFolder holds the attachments of all chats.
	FilesFolder = ".files"
)

// Stamp tells two states of a file apart. The zero Stamp is a missing file.
type Stamp struct{ Size, Modified int64 }

// StampOf returns a file's current Stamp.
func StampOf(path string) (Stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}, UnlessMissing(err)
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

// Missing reports whether there was no file.
func (s Stamp) Missing() bool { return s == Stamp{} }

// Settled reports whether the next change is sure to alter the stamp. Two
// changes within one tick of the file system's clock can get the same time.
func (s Stamp) Settled() bool {
	tick := 20 * time.Millisecond
	if s.Modified%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return time.Since(time.Unix(0, s.Modified)).Abs() > tick
}

// UnlessMissing returns nil if err only says that a file does not exist.
func UnlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Replace writes a whole file atomically.
func Replace(path string, content []byte) error { return WithRemedy(durable.Replace(path, content)) }

// WithRemedy puts the Remedy, if there is one, in front of an error.
func WithRemedy(err error) error {
	if remedy := Remedy(err); remedy != "" {
		return fmt.Errorf("%s: %w", remedy, err)
	}
	return err
}

// Remedy says what to do about a full or unwritable disk. It is empty for other errors.
func Remedy(err error) string {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return "the archive's disk is full; free some space (what was stored is intact)"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "no permission to write to the archive; check the folder's owner and mode, or set WA_MCP_ARCHIVE_DIR"
	}
	return ""
}
