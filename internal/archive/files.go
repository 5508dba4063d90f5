package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const (
	privateFile   = 0o600
	privateFolder = 0o700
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
