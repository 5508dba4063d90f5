package chatexport

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxTextBytes is room for some 25 million messages.
	maxTextBytes = 2 << 30
	// A chat compresses about fivefold. Only a small one may exceed maxZipRatio.
	maxZipRatio   = 100
	smallZipEntry = 16 << 20

	iphoneFile = "_chat.txt"
)

// Source is an export's text, which can be read several times.
type Source struct {
	open  func() (io.ReadCloser, error)
	size  int64
	close func() error
	// names has the text file's name, then that of its zip file or folder.
	names []string
}

// FromBytes is a source for text in memory.
func FromBytes(name string, text []byte) *Source {
	return &Source{
		open:  func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
		close: func() error { return nil }, size: int64(len(text)), names: []string{name},
	}
}

// Open opens an export: a text file, a zip file, or the folder that one unpacks to.
func Open(name string) (*Source, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return openFolder(name)
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("an export is read more than once, so it must be a file and not a pipe")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	source, err := sourceOf(file, info.Size())
	if err == nil && source.size > maxTextBytes {
		err = fmt.Errorf("the chat's text has %d bytes, and the limit is %d", source.size, int64(maxTextBytes))
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	source.close = file.Close
	source.names = append(source.names, filepath.Base(name))
	if filepath.Base(name) == iphoneFile {
		source.names = append(source.names, filepath.Base(filepath.Dir(name)))
	}
	return source, nil
}

// Close releases the file.
func (s *Source) Close() error { return s.close() }

func openFolder(folder string) (*Source, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	name, err := chatFileAmong(names)
	if err != nil {
		return nil, err
	}
	return Open(filepath.Join(folder, name))
}

func sourceOf(file *os.File, size int64) (*Source, error) {
	magic := make([]byte, 4)
	if _, err := file.ReadAt(magic, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "PK\x03\x04" && string(magic) != "PK\x05\x06" {
		return &Source{size: size, open: func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, size)), nil }}, nil
	}
	// Nothing is unpacked to disk, so the paths inside cannot do harm.
	packed, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the zip file is damaged or was cut short: %w", err)
	}
	names := make([]string, len(packed.File))
	for i, entry := range packed.File {
		names[i] = entry.Name
	}
	name, err := chatFileAmong(names)
	if err != nil {
		return nil, err
	}
	// The zip reader fails as soon as an entry outgrows the size that it declares.
	entry := packed.File[slices.Index(names, name)]
	stored, unpacked := min(entry.CompressedSize64, uint64(size)), entry.UncompressedSize64
	if unpacked > smallZipEntry && unpacked/maxZipRatio > stored {
		return nil, fmt.Errorf("refused as a zip bomb: %d bytes would unpack to %d; if you trust it, unzip it and import the text", stored, unpacked)
	}
	if encrypted := entry.Flags&1 != 0; encrypted {
		return nil, errors.New("the zip file has a password; unzip it and import the text")
	}
	return &Source{open: entry.Open, size: int64(min(unpacked, maxTextBytes+1)), names: []string{path.Base(name)}}, nil
}

// chatFileAmong tells the chat from the text files that were sent in it.
func chatFileAmong(names []string) (string, error) {
	texts := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.EqualFold(path.Ext(name), ".txt") || strings.HasPrefix(path.Base(name), "._")
	})
	for _, isChat := range []func(string) bool{
		func(base string) bool { return base == iphoneFile },
		func(base string) bool { return nameInFileName(base) != "" || strings.Contains(base, "WhatsApp") },
		func(string) bool { return true },
	} {
		chats := slices.DeleteFunc(slices.Clone(texts), func(name string) bool { return !isChat(path.Base(name)) })
		if len(chats) == 1 {
			return chats[0], nil
		}
		if len(chats) > 1 {
			return "", fmt.Errorf("it holds %d text files that could be the chat, such as %q and %q; import one by itself", len(chats), chats[0], chats[1])
		}
	}
	return "", errors.New("it holds no .txt file, so it is not a WhatsApp export")
}
