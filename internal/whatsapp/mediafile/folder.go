package mediafile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Folder knows a folder's files by their content, so it needs no record of earlier downloads and survives renames.
type Folder struct {
	Dir string
	// unread has the files whose digest is not known yet, by size. Only those of a wanted size are ever read.
	unread   map[int64][]string
	byDigest map[string]string
}

// OpenFolder makes the folder if need be, and lists it.
func OpenFolder(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	folder := &Folder{Dir: dir, unread: map[int64][]string{}, byDigest: map[string]string{}}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		folder.unread[info.Size()] = append(folder.unread[info.Size()], filepath.Join(dir, entry.Name()))
	}
	return folder, nil
}

// Find returns the path of the file with this SHA-256, in hex, and size, or "".
func (f *Folder) Find(digest string, size int64) (string, error) {
	for _, path := range f.unread[size] {
		found, err := digestOf(path)
		if err != nil {
			return "", err
		}
		f.Add(found, path)
	}
	delete(f.unread, size)
	return f.byDigest[digest], nil
}

// Add notes a file that was saved since the folder was listed.
func (f *Folder) Add(digest, path string) { f.byDigest[digest] = path }

func digestOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	digest := sha256.New()
	_, err = io.Copy(digest, file)
	return hex.EncodeToString(digest.Sum(nil)), errors.Join(err, file.Close())
}
