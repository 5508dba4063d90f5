package chatexport

import (
	"bufio"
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

	iphoneFile = "_chat.txt"
	webFile    = "chat.txt"
)

// Source is an export's text, which can be read several times, and its files.
type Source struct {
	open  func() (io.ReadCloser, error)
	size  int64
	close func() error
	// names has the text file's name, then that of its zip file or folder.
	names []string
	// whole is set when the user gave the zip file or the folder, and not the text alone.
	whole       bool
	attachments []Attachment
	// markdown opens WhatsApp Web's second copy of the chat, if there is one.
	markdown func() (io.ReadCloser, error)
}

// TextOnly reports whether the source is a text by itself. The files beside it
// are not taken: it may lie among downloads, and anyone can type a file's name.
func (s *Source) TextOnly() bool { return !s.whole }

// add notes a file that is beside the text, or else in the folder of media.
func (s *Source) add(file Attachment, beside bool) {
	switch {
	case beside && file.Name == webMarkdown && s.names[0] == webFile:
		s.markdown = file.Open
	case !strings.HasPrefix(file.Name, "._") && file.Name != ".DS_Store":
		s.attachments = append(s.attachments, file)
	}
}

// webTitle is the chat's name in an export of WhatsApp Web, and empty for any other.
func (s *Source) webTitle() (_ string, err error) {
	if s.markdown == nil {
		return "", nil
	}
	file, err := s.markdown()
	if err != nil {
		return "", err
	}
	lines := bufio.NewScanner(io.LimitReader(file, 1024))
	lines.Scan()
	title, found := strings.CutPrefix(plain(strings.ToValidUTF8(lines.Text(), "")), webTitle)
	if err = errors.Join(lines.Err(), file.Close()); !found {
		return "", err
	}
	return title, err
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
	if !source.whole && isStandardName(source.names[0]) {
		source.names = append(source.names, filepath.Base(filepath.Dir(name)))
		markdown := filepath.Join(filepath.Dir(name), webMarkdown)
		if info, err := os.Stat(markdown); err == nil && info.Mode().IsRegular() {
			source.add(Attachment{Name: webMarkdown, Open: opener(markdown)}, true)
		}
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
	source, err := Open(filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	source.whole, source.attachments = true, nil
	if err := source.addFolder(folder, name); err != nil {
		return nil, errors.Join(err, source.Close())
	}
	return source, nil
}

// addFolder follows no link, so it takes nothing from outside. text is the chat's
// file, and empty for the folder of media.
func (s *Source) addFolder(folder, text string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if entry.IsDir() && entry.Name() == webMedia && text != "" {
			err = errors.Join(err, s.addFolder(name, ""))
		} else if entry.Type().IsRegular() && entry.Name() != text {
			info, err := entry.Info()
			if err != nil {
				return err
			}
			s.add(Attachment{Name: entry.Name(), Size: info.Size(), Open: opener(name)}, text != "")
		}
	}
	return err
}

func opener(name string) func() (io.ReadCloser, error) {
	return func() (io.ReadCloser, error) { return os.Open(name) }
}

func sourceOf(file *os.File, size int64) (*Source, error) {
	magic := make([]byte, 4)
	if _, err := file.ReadAt(magic, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if string(magic) != "PK\x03\x04" && string(magic) != "PK\x05\x06" {
		return &Source{size: size, open: func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, size)), nil }}, nil
	}
	return openZip(file, size)
}

// chatFileAmong tells the chat from the text files that were sent in it.
func chatFileAmong(names []string) (string, error) {
	texts := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.EqualFold(path.Ext(name), ".txt") || strings.HasPrefix(path.Base(name), "._") || path.Base(path.Dir(name)) == webMedia
	})
	for _, isChat := range []func(string) bool{
		func(base string) bool { return base == iphoneFile },
		func(base string) bool { return nameInFileName(base) != "" || strings.Contains(base, "WhatsApp") },
		isStandardName,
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
