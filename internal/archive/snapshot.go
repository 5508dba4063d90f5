package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// WithSnapshot calls use with a folder that holds the archive as it is now and
// stays so while the tap writes on. One snapshot exists at a time.
func (a *Archive) WithSnapshot(ctx context.Context, use func(folder string) error) (err error) {
	slugs, err := a.folders()
	if err != nil {
		return err
	}
	wait, cancel := context.WithTimeoutCause(ctx, time.Second, fmt.Errorf("another backup of %s is running", a.Dir()))
	defer cancel()
	lock, err := a.lock(wait, "snapshot.lock")
	if err != nil {
		return err
	}
	root := a.path(CacheFolder, "snapshot")
	defer func() { err = errors.Join(err, os.RemoveAll(root), lock.Unlock()) }()
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	for _, folder := range append(slugs, captureFolder) {
		if err := a.exclusively(ctx, func() error { return a.snapshotFolder(folder, filepath.Join(root, folder)) }); err != nil {
			return err
		}
	}
	return use(root)
}

// snapshotFolder copies the files that may still grow and links the others.
func (a *Archive) snapshotFolder(folder, target string) error {
	entries, err := os.ReadDir(a.path(folder))
	if err != nil {
		return unlessMissing(err)
	}
	if err := os.MkdirAll(target, privateFolder); err != nil {
		return withRemedy(err)
	}
	oldestPlain := string(a.Today().Add(-PlainDays))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || name[0] == '.' {
			continue
		}
		from, to := a.path(folder, name), filepath.Join(target, name)
		growing := strings.HasSuffix(name, plainSuffix) && name >= oldestPlain
		if !growing && entry.Type().IsRegular() && os.Link(from, to) == nil {
			continue
		}
		content, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if err := os.WriteFile(to, content, privateFile); err != nil {
			return withRemedy(err)
		}
	}
	return nil
}
