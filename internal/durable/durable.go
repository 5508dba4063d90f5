// Package durable writes private files so that a crash leaves the old content or the new.
package durable

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/robustio"
)

// Replace writes, syncs, renames and syncs the folder. On Windows the rename waits
// for a reader to close the old file. The temporary file is a
// dot, the name and digits, beside the target: renameio would prefer the shared
// temporary folder, where a crash would leave messages behind.
func Replace(path string, content []byte) error {
	return replace(path, content, func(dir, name string) (*os.File, error) { return os.CreateTemp(dir, "."+name) })
}

// ReplaceLocked is Replace for a caller that holds a lock. One temporary name
// then serves, so killed writers leave no litter.
func ReplaceLocked(path string, content []byte) error {
	return replace(path, content, func(_, _ string) (*os.File, error) {
		return os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	})
}

func replace(path string, content []byte, create func(dir, name string) (*os.File, error)) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := create(dir, filepath.Base(path))
	if err != nil {
		return err
	}
	if err = WriteAndClose(file, content); err == nil {
		err = robustio.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return SyncFolder(dir)
}

// WriteAndClose returns once content is on disk.
func WriteAndClose(file *os.File, content []byte) error {
	_, err := file.Write(content)
	if err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// SyncFolder makes the names in a folder survive a crash.
func SyncFolder(path string) error {
	if runtime.GOOS == "windows" { // Folders cannot be synced there.
		return nil
	}
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
