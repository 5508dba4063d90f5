package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// lastRemoved, in the cache, lists the files that RemoveAll last deleted.
const lastRemoved = "removed-files"

// RemoveAll deletes files that no stored message has. The caller holds the write lock.
func (f *Files) RemoveAll(digests []string) error {
	err := disk.Replace(filepath.Join(f.dir, disk.CacheFolder, lastRemoved), []byte(strings.Join(digests, "\n")))
	for i := 0; err == nil && i < len(digests); i++ {
		err = f.Remove(digests[i])
	}
	return err
}

// checkNotRemoved stops a writer that found or put a file just before RemoveAll deleted it
// with another chat. Its next attempt fetches the file again.
func (f *Files) checkNotRemoved(file *File) error {
	if !file.Kept() {
		return nil
	}
	path, valid := FilePath(file.SHA256)
	if _, err := os.Stat(filepath.Join(f.dir, path)); !valid || !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	removed, err := os.ReadFile(filepath.Join(f.dir, disk.CacheFolder, lastRemoved))
	if bytes.Contains(removed, []byte(file.SHA256)) {
		return fmt.Errorf("the file %s was just removed with another chat; try again", file.SHA256)
	}
	return disk.UnlessMissing(err)
}
