package importer

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// saveZip takes names and contents in turn, and does not compress them.
func saveZip(t *testing.T, files ...string) string {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		file, err := writer.CreateHeader(&zip.FileHeader{Name: files[i]})
		must(t, err)
		_, err = io.WriteString(file, files[i+1])
		must(t, err)
	}
	must(t, writer.Close())
	path := filepath.Join(t.TempDir(), "Club.zip")
	must(t, os.WriteFile(path, bytes.Replace(packed.Bytes(), []byte("to be damaged"), []byte("it is damaged"), 1), 0o600))
	return path
}

// contents has for each message its file's content, or else its state.
func contents(t *testing.T, from *archive.Archive) (found []string) {
	for _, r := range stored(t, from) {
		switch {
		case r.File.Kept():
			path, err := from.Files.Path(r.File.SHA256)
			must(t, err)
			content, err := os.ReadFile(path)
			must(t, err)
			found = append(found, string(content))
		case r.File != nil:
			found = append(found, string(r.File.State))
		default:
			found = append(found, "")
		}
	}
	return found
}

const withFiles = `14/03/24, 21:01 - Eva: IMG-20240314-WA0001.jpg (file attached)
14/03/24, 21:02 - Teo: IMG-20240314-WA0001.jpg (file attached)
14/03/24, 21:03 - Eva: año.pdf (file attached)
14/03/24, 21:04 - Eva: ../secret.pdf (file attached)
14/03/24, 21:05 - Eva: bad.pdf (file attached)
14/03/24, 21:06 - Eva: <Media omitted>
14/03/24, 21:07 - Eva: Bea.vcf (file attached)
`

func TestAZipsFilesAreKept(t *testing.T) {
	const card = "BEGIN:VCARD\nFN:Bea\nTEL:+1 555\nEND:VCARD"
	into := newArchive(t)
	equal(t, FileCounts{Missing: 6, Omitted: 1}, importText(t, into, withFiles, Options{}).Files)
	path := saveZip(t, "WhatsApp Chat with Club.txt", withFiles, "IMG-20240314-WA0001.jpg", "photo", "an\u0303o.pdf", "year",
		"bad.pdf", "to be damaged", "Bea.vcf", card, "stray.jpg", "x")
	for _, revised := range []int{4, 0} {
		report, err := importPath(t, into, path, Options{})
		must(t, err)
		equal(t, FileCounts{Kept: 4, Missing: 2, Omitted: 1}, report.Files)
		equal(t, []int{0, revised}, []int{report.Added, report.Revised})
		equal(t, []string{
			"files that cannot be read count as missing (1, the first on line 5): zip: checksum error",
			`files that no message names were not kept (1, such as "stray.jpg")`,
		}, report.Warnings)
	}
	importText(t, into, withFiles, Options{})
	equal(t, []string{"photo", "photo", "year", "missing", "missing", "", card}, contents(t, into))
	equal(t, []archive.Contact{{Name: "Bea", Numbers: []string{"+1 555"}}}, stored(t, into)[6].Contacts)
}

func TestAFolderGivesNothingFromOutsideIt(t *testing.T) {
	outside := t.TempDir()
	folder := filepath.Join(outside, "export")
	text := filepath.Join(folder, "WhatsApp Chat with Club.txt")
	must(t, errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(text, []byte(withFiles), 0o600), os.WriteFile(filepath.Join(folder, "año.pdf"), []byte("year"), 0o600),
		os.WriteFile(filepath.Join(outside, "secret.pdf"), []byte("secret"), 0o600), os.Symlink("../secret.pdf", filepath.Join(folder, "bad.pdf"))))
	into := newArchive(t)
	for _, test := range [][2]string{{text, "missing"}, {folder, "year"}} {
		_, err := importPath(t, into, test[0], Options{})
		must(t, err)
		equal(t, []string{"missing", "missing", test[1], "missing", "missing", "", "missing"}, contents(t, into))
	}
}

func TestTheFilesOfWhatsAppWebAreFoundByTheirTime(t *testing.T) {
	const at, picture = "[3/4/24, 9:05:09 PM] Eva: ", "media/WhatsApp Image 2024-03-04 at 9.05.09 PM.jpeg"
	text := at + "<album message>\n" + strings.Repeat(at+"image (file attached)\n", 3) + at + "voice message (file attached)\n" + at + "a: b.pdf (file attached)\n"
	into := newArchive(t)
	_, err := importPath(t, into, saveZip(t, "chat.txt", text, "chat.md", "# WhatsApp Chat Export: Club", picture, "one", picture, "two",
		"media/WhatsApp Ptt 2024-03-04 at 21.05.09.ogg", "voice", "media/a b.pdf", "document"), Options{})
	must(t, err)
	equal(t, []string{"one", "two", "missing", "voice", "document"}, contents(t, into))
}

func TestTheTextIsImportedWhenFilesCannotBeStored(t *testing.T) {
	into := newArchive(t)
	must(t, errors.Join(os.Mkdir(into.Dir(), 0o700), os.WriteFile(into.Path(".files"), nil, 0o600)))
	path := saveZip(t, "_chat.txt", withFiles, "año.pdf", "year")
	_, err := importPath(t, into, path, Options{})
	equal(t, true, err != nil && strings.Contains(err.Error(), "all messages were imported, but only 0 of their files"))
	equal(t, "", contents(t, into)[2])
	must(t, os.Remove(into.Path(".files")))
	_, err = importPath(t, into, path, Options{})
	must(t, err)
	equal(t, "year", contents(t, into)[2])
}

func TestTheIndexIsUpdatedAfterTheLastWrite(t *testing.T) {
	into, indexed := newArchive(t), 0
	report := importText(t, into, withFiles, Options{Index: func(_ context.Context, slug string) error {
		log, err := into.Days.Read(slug, "2024-03-14")
		indexed = len(log.Records)
		return errors.Join(err, errors.New("no room"))
	}})
	equal(t, 7, indexed)
	equal(t, "the next search will have to index these messages: no room", report.Warnings[len(report.Warnings)-1])
}
