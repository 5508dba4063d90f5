package disk

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
)

// LoadCache reads derived data. It returns the zero value for a file that is
// missing or damaged, and the caller then derives the data again.
func LoadCache[T any](path string) (value T) {
	var loaded T
	if content, err := os.ReadFile(path); err != nil || json.Unmarshal(content, &loaded) != nil {
		return value
	}
	return loaded
}

// SaveCache writes derived data. A failure only costs time, as in a read-only archive.
func SaveCache(path string, value any) {
	content, err := json.Marshal(value)
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), FolderMode), os.WriteFile(path, content, FileMode)); err != nil {
		slog.Debug("derived data was not saved", "error", err)
	}
}
