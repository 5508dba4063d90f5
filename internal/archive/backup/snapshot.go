package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// withSnapshot calls use with a folder that holds the archive as it is now, and
// does not change while the tap writes. One snapshot exists at a time.
func withSnapshot(ctx context.Context, a *archive.Archive, use func(folder string) error) (err error) {
	slugs, err := a.Groups.Folders()
	if err != nil {
		return err
	}
	wait, cancel := context.WithTimeoutCause(ctx, time.Second, fmt.Errorf("another backup of %s is running", a.Dir()))
	defer cancel()
	lock, err := disk.Lock(wait, a.Dir(), "snapshot.lock")
	if err != nil {
		return err
	}
	root := a.Path(disk.CacheFolder, "snapshot")
	defer func() { err = errors.Join(err, os.RemoveAll(root), lock.Unlock()) }()
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	for _, folder := range append(slugs, disk.CaptureFolder) {
		if err := disk.Exclusively(ctx, a.Dir(), func() error { return snapshotFolder(a, folder, filepath.Join(root, folder)) }); err != nil {
			return err
		}
	}
	return use(root)
}

// snapshotFolder copies the files that may still grow and links the others.
func snapshotFolder(a *archive.Archive, folder, target string) error {
	entries, err := os.ReadDir(a.Path(folder))
	if err != nil {
		return disk.UnlessMissing(err)
	}
	if err := os.MkdirAll(target, disk.FolderMode); err != nil {
		return disk.WithRemedy(err)
	}
	oldestPlain := string(a.Today().Add(-archive.PlainDays))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name[0] == '.' {
			continue
		}
		from, to := a.Path(folder, name), filepath.Join(target, name)
		growing := strings.HasSuffix(name, ".ndjson") && name >= oldestPlain
		if !growing && entry.Type().IsRegular() && os.Link(from, to) == nil {
			continue
		}
		content, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if err := os.WriteFile(to, content, disk.FileMode); err != nil {
			return disk.WithRemedy(err)
		}
	}
	return nil
}
