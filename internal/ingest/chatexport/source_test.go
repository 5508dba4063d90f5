package chatexport

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	androidChat = "14/03/24, 21:05 - Eva: hola\n"
	webChat     = "[3/4/24, 9:05:09 PM] You: hola\n"
	iphoneChat  = "[14/03/24, 21:05:09] IA | Club: \u200EMessages and calls are end-to-end encrypted.\r\n"
)

func zipOf(t *testing.T, files map[string]string) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for name, content := range files {
		file, err := writer.Create(name)
		if err == nil {
			_, err = file.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// nameOfSaved saves a file, reads it as an export and returns its chat's name.
func nameOfSaved(t *testing.T, name, content, open string) (string, error) {
	dir := t.TempDir()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	source, err := Open(filepath.Join(dir, open))
	if err != nil {
		return "", err
	}
	export, _, err := read(t, source, inUTC)
	if err = errors.Join(err, source.Close()); err != nil {
		return "", err
	}
	return export.ChatName(), nil
}

func TestTheChatIsFoundAndNamed(t *testing.T) {
	for _, test := range []struct{ file, content, open, want string }{
		{file: "WhatsApp Chat with Club 2.0 (1).txt", content: androidChat, want: "Club 2.0"},
		{file: "Chat de WhatsApp con Peña.txt", content: androidChat, want: "Peña"},
		{file: "Kulüp ile WhatsApp Sohbeti.txt", content: androidChat, want: "Kulüp"},
		{file: "club.txt", content: androidChat, want: "club"},
		{file: "_chat.txt", content: iphoneChat, want: "IA | Club"},
		{file: "_chat.txt", content: androidChat, want: ""},
		{file: "WhatsApp Chat - Club/_chat.txt", content: androidChat, open: "WhatsApp Chat - Club", want: "Club"},
		{file: "WhatsApp Chat - IA _ Club.zip", want: "IA | Club",
			content: zipOf(t, map[string]string{"_chat.txt": iphoneChat, "00000001-notes.txt": "x", "__MACOSX/._chat.txt": "x"})},
		{file: "_chat 2.txt", content: iphoneChat, want: "IA | Club"},
		{file: "Downloads/chat.txt", content: webChat, want: ""},
		{file: "Club (2)/chat.txt", content: webChat, open: "Club (2)", want: "Club"},
		{file: "Club 2.0 (1).zip", content: zipOf(t, map[string]string{"chat.txt": webChat}), want: "Club 2.0"},
		{file: "IA _ Club.zip", want: "IA | Club",
			content: zipOf(t, map[string]string{"chat.txt": webChat, "chat.md": webTitle + "IA | Club\n", "media/WhatsApp tips.txt": "x"})},
		{file: "download", want: "Club",
			content: zipOf(t, map[string]string{"saved/WhatsApp Chat with Club.txt": androidChat, "notes.txt": "x", "IMG-1.jpg": "x"})},
	} {
		if test.open == "" {
			test.open = test.file
		}
		if got, err := nameOfSaved(t, test.file, test.content, test.open); got != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test.file, got, err, test.want)
		}
	}
}

// declaring gives the last entry of a zip another unpacked size, which is all that shows of a bomb before it is opened.
func declaring(size uint32, packed string) string {
	const unpackedSizeField = 24
	changed := []byte(packed)
	binary.LittleEndian.PutUint32(changed[strings.LastIndex(packed, "PK\x01\x02")+unpackedSizeField:], size)
	return string(changed)
}

func TestBadZipFilesAreRefused(t *testing.T) {
	long := zipOf(t, map[string]string{"_chat.txt": strings.Repeat(androidChat, 1000)})
	bomb := declaring(1<<30, long)
	var link bytes.Buffer
	writer, header := zip.NewWriter(&link), &zip.FileHeader{Name: "a.jpg"}
	header.SetMode(fs.ModeSymlink)
	if _, err := writer.CreateHeader(header); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	with := func(name, content string) string {
		return zipOf(t, map[string]string{"_chat.txt": androidChat, name: content})
	}
	for part, content := range map[string]string{
		"is a link":             link.String(),
		`"a/../../b" leads out`: with("a/../../b", "x"),
		`b" leads out`:          with(`..\b`, "x"),
		`"/b" leads out`:        with("/b", "x"),
		"refused as a zip bomb": declaring(1<<30, zipOf(t, map[string]string{"a.jpg": "x"})),
		"zip bomb":              bomb,
		"not a valid zip":       declaring(1000, long),
		"cut short":             bomb[:len(bomb)/2],
		"no .txt file":          zipOf(t, map[string]string{"inner.zip": bomb}),
		"could be the chat":     zipOf(t, map[string]string{"a.txt": androidChat, "b.txt": androidChat}),
	} {
		_, err := nameOfSaved(t, "chat.zip", content, "chat.zip")
		wantError(t, err, part)
	}
}
