package jsbundle

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxFolderEntries stops the walk when the variable names a home folder by mistake.
const maxFolderEntries = 2000

// folderState is a js/ folder's files and folders as they were. A nil value is
// a path that could not be read. A new file shows as a change of its folder.
type folderState map[string]fs.FileInfo

// lookAt returns a state that notices a repair even along with an error.
func lookAt(dir string) (folderState, error) {
	state := folderState{dir: stat(dir)}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && isNoSource(entry.Name()) {
			return fs.SkipDir
		}
		if len(state) > maxFolderEntries {
			return fmt.Errorf("it has more than %d files, so it is not a js/ folder", maxFolderEntries)
		}
		path := filepath.Join(dir, name)
		state[path] = stat(path)
		return nil
	})
	if err != nil {
		return state, fmt.Errorf("%s: %w", dir, err)
	}
	return state, nil
}

func isNoSource(folder string) bool {
	return folder == "testdata" || folder == "node_modules" || strings.HasPrefix(folder, ".")
}

// stat leaves it to the build to report a source that cannot be read.
func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

func (s folderState) changed() bool {
	for path, before := range s {
		now := stat(path)
		if (before == nil) != (now == nil) {
			return true
		}
		if now != nil && (now.Size() != before.Size() || now.Mode() != before.Mode() || !now.ModTime().Equal(before.ModTime())) {
			return true
		}
	}
	return false
}
