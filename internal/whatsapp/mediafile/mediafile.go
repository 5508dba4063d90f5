// Package mediafile saves files under names that strangers chose.
package mediafile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/gabriel-vasile/mimetype"
	"github.com/rogpeppe/go-internal/robustio"
)

// File is a saved download.
type File struct {
	Path     string
	MimeType string
	Size     int64
}

const (
	maxStemBytes      = 180
	maxExtensionBytes = 20
	maxCopies         = 10_000
)

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// SafeName turns any text into one visible path element that every system accepts.
func SafeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	name = strings.TrimRight(strings.TrimLeft(name, ".- "), ". ")
	if name == "" || windowsDevice.MatchString(name) {
		name = "file" + name
	}
	stem, extension := split(name)
	return strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "") + extension
}

func split(name string) (stem, extension string) {
	if extension = filepath.Ext(name); len(extension) > maxExtensionBytes {
		extension = ""
	}
	return strings.TrimSuffix(name, extension), extension
}

// Save streams what write produces into a new owner-only file in dir. It never
// replaces a file, and a failure leaves none behind. With nameIsStem, the
// extension comes from the content.
func Save(dir, name string, nameIsStem bool, write func(io.Writer) error) (saved File, err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return File{}, err
	}
	partial, err := os.CreateTemp(dir, ".download-*")
	if err != nil {
		return File{}, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.Remove(partial.Name()))
		}
	}()
	err = write(partial)
	size, seekErr := partial.Seek(0, io.SeekCurrent)
	if err := errors.Join(err, seekErr, partial.Close()); err != nil {
		return File{}, err
	}
	kind, err := mimetype.DetectFile(partial.Name())
	if err != nil {
		return File{}, err
	}
	if nameIsStem {
		name += kind.Extension()
	}
	path, err := reserve(dir, SafeName(name))
	if err != nil {
		return File{}, err
	}
	return File{Path: path, MimeType: kind.String(), Size: size}, robustio.Rename(partial.Name(), path)
}

// reserve creates an empty file called name, or "name (2)" and so on.
func reserve(dir, name string) (string, error) {
	stem, extension := split(name)
	for copies := 2; copies < maxCopies; copies++ {
		path := filepath.Join(dir, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		name = fmt.Sprintf("%s (%d)%s", stem, copies, extension)
	}
	return "", fmt.Errorf("%s already has %d files called %s", dir, maxCopies, stem+extension)
}
