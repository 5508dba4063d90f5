package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const (
	privateFile   = 0o600
	privateFolder = 0o700

	lockRetry = 2 * time.Millisecond
	lockWait  = time.Minute
)

// stamp tells two states of a file apart. The zero stamp is a missing file.
type stamp struct{ size, modified int64 }

func stampOf(path string) (stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, unlessMissing(err)
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

// settled reports whether a further change is sure to alter the stamp: within
// one tick of the file system's clock it might not.
func (s stamp) settled() bool {
	tick := 20 * time.Millisecond
	if s.modified%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return time.Since(time.Unix(0, s.modified)).Abs() > tick
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// ReplaceFile is durable.Replace for a file of the archive, whose errors name their remedy.
func ReplaceFile(path string, content []byte) error {
	return withRemedy(durable.Replace(path, content))
}

func withRemedy(err error) error {
	if remedy := remedyFor(err); remedy != "" {
		return fmt.Errorf("%s: %w", remedy, err)
	}
	return err
}

func remedyFor(err error) string {
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return "the archive's disk is full; free some space (what was stored is intact)"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return "no permission to write to the archive; check the folder's owner and mode, or set WA_MCP_ARCHIVE_DIR"
	}
	return ""
}

// versioned starts each of the archive's JSON documents.
type versioned struct {
	Version int `json:"version"`
}

var currentVersion = versioned{FormatVersion}

func (v versioned) version() int { return v.Version }

// loadJSON leaves document alone when the file is missing.
func loadJSON(path string, document interface{ version() int }) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return unlessMissing(err)
	}
	err = json.Unmarshal(withoutBOM(content), document)
	if document.version() > FormatVersion {
		return fmt.Errorf("%s has format version %d, and this program knows %d: upgrade whatsapp-mcp", path, document.version(), FormatVersion)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged; restore it from a backup or delete it: %w", path, err)
	}
	return nil
}

func saveJSON(path string, document any) error {
	content, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	return ReplaceFile(path, append(content, '\n'))
}

// exclusively runs change while no other writer, in any process, runs.
func (a *Archive) exclusively(ctx context.Context, change func() error) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, lockWait, fmt.Errorf("another process has been writing to %s for %s; is it suspended?", a.Dir(), lockWait))
	defer cancel()
	// Whoever waits holds the queue, so a long import cannot starve the tap.
	queue, err := a.lock(ctx, "queue.lock")
	if err != nil {
		return err
	}
	turn, err := a.lock(ctx, "write.lock")
	if err != nil {
		return errors.Join(err, queue.Unlock())
	}
	defer func() { err = errors.Join(err, turn.Unlock()) }()
	if err := queue.Unlock(); err != nil {
		return err
	}
	return change()
}

func (a *Archive) lock(ctx context.Context, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(a.path(CacheFolder), privateFolder); err != nil {
		return nil, withRemedy(err)
	}
	lock := flock.New(a.path(CacheFolder, name))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, withRemedy(err)
	}
	return lock, nil
}
