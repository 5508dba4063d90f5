package chatexport

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const (
	// A chat compresses about fivefold, and media not at all. Only a small zip may exceed maxZipRatio.
	maxZipRatio = 100
	smallZip    = 16 << 20
	// maxZipEntries is twice the messages that one export can have.
	maxZipEntries = 200_000
)

func openZip(file io.ReaderAt, size int64) (*Source, error) {
	packed, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the zip file is damaged or was cut short: %w", err)
	}
	if err := checkZip(packed.File, uint64(size)); err != nil {
		return nil, err
	}
	names := make([]string, len(packed.File))
	for i, entry := range packed.File {
		names[i] = strings.ReplaceAll(entry.Name, `\`, "/")
	}
	name, err := chatFileAmong(names)
	if err != nil {
		return nil, err
	}
	text := packed.File[slices.Index(names, name)]
	if err := checkRatio(min(text.CompressedSize64, uint64(size)), text.UncompressedSize64); err != nil {
		return nil, err
	}
	source := &Source{open: text.Open, size: int64(text.UncompressedSize64), names: []string{path.Base(name)}, whole: true}
	for i, entry := range packed.File {
		if within := path.Dir(names[i]); entry != text && entry.Mode().IsRegular() && (within == path.Dir(name) || within == path.Join(path.Dir(name), webMedia)) {
			source.add(Attachment{Name: path.Base(names[i]), Size: int64(entry.UncompressedSize64), Open: entry.Open}, within == path.Dir(name))
		}
	}
	return source, nil
}

// checkZip looks only at the zip's directory. The reader fails as soon as an entry outgrows
// the size that it declares there. No name ever becomes a path, but WhatsApp writes
// none of what is refused here, so such a zip is not to be trusted with the rest.
func checkZip(entries []*zip.File, size uint64) error {
	if len(entries) > maxZipEntries {
		return fmt.Errorf("the zip file has %d entries, and the limit is %d", len(entries), maxZipEntries)
	}
	var unpacked uint64
	for _, entry := range entries {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		switch {
		case path.IsAbs(name) || slices.Contains(strings.Split(name, "/"), "..") || strings.Index(name, ":/") == 1:
			return fmt.Errorf("refused: the zip's entry %.80q leads out of its folder, which no export's does", entry.Name)
		case entry.Mode().Type()&^fs.ModeDir != 0:
			return fmt.Errorf("refused: the zip's entry %.80q is a link or a device, which no export has", entry.Name)
		case entry.Flags&1 != 0:
			return errors.New("the zip file has a password; unzip it and import the folder")
		}
		unpacked += min(entry.UncompressedSize64, 1<<62)
		if err := checkRatio(size, unpacked); err != nil {
			return err
		}
	}
	return nil
}

func checkRatio(packed, unpacked uint64) error {
	if unpacked > smallZip && unpacked/maxZipRatio > packed {
		return fmt.Errorf("refused as a zip bomb: %d bytes would unpack to %d or more; if you trust it, unzip it and import the folder", packed, unpacked)
	}
	return nil
}
