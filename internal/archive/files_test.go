package archive

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func storedFiles(t *testing.T, a *Archive) []string {
	t.Helper()
	paths, err := filepath.Glob(a.Path(".files", "*", "*"))
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestAFileIsStoredOnceUnderItsDigest(t *testing.T) {
	a := Open(Options{Dir: t.TempDir()})
	content := "%PDF-1.4\n" + strings.Repeat("x", 2*copyStep-9)
	want := File{State: FileKept, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(content))), Size: 2 * copyStep, Type: "application/pdf"}
	for range 2 {
		if file, err := a.Files.Put(t.Context(), strings.NewReader(content)); err != nil || file != want {
			t.Fatalf("got %+v, %v", file, err)
		}
	}
	paths := storedFiles(t, a)
	if stored, err := os.ReadFile(paths[0]); err != nil || len(paths) != 1 || string(stored) != content {
		t.Errorf("stored %v: %v", paths, err)
	}
	if _, err := a.Files.Open("../" + want.SHA256[3:]); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a path in place of a digest: %v", err)
	}
}

func TestAFileThatFailsLeavesNothing(t *testing.T) {
	a := Open(Options{Dir: t.TempDir()})
	cut := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := a.Files.Put(t.Context(), cut); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a broken source: %v", err)
	}
	if err := os.WriteFile(a.Path(".files", incomingFolder, "123"), []byte("left by a killed writer"), 0o600); err != nil {
		t.Fatal(err)
	}
	if file, err := a.Files.put(t.Context(), strings.NewReader("12345"), 4); err != nil || file.State != FileTooLarge {
		t.Errorf("past the limit: %+v, %v", file, err)
	}
	if left := storedFiles(t, a); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAWriterOfFilesLeavesAnotherAlone(t *testing.T) {
	a := Open(Options{Dir: t.TempDir()})
	reader, writer := io.Pipe()
	go func() {
		_, err := io.WriteString(writer, "slow")
		if err == nil {
			_, err = a.Files.Put(t.Context(), strings.NewReader("quick"))
		}
		writer.CloseWithError(err)
	}()
	if _, err := a.Files.Put(t.Context(), reader); err != nil || len(storedFiles(t, a)) != 2 {
		t.Errorf("stored %v: %v", storedFiles(t, a), err)
	}
}

func TestAnAmendmentChangesNothingElse(t *testing.T) {
	a := Open(Options{Dir: t.TempDir()})
	writer := a.NewWriter()
	const ts = 1710417600
	offer := func(r Record) {
		t.Helper()
		r.TS, r.MsgID, r.Media = ts, "A", "audio"
		if _, err := writer.Append(t.Context(), Batch{Chat: Chat{ID: "1@g.us", Name: "Club"}, Source: SourceTap, Records: []Record{r}}); err != nil {
			t.Fatal(err)
		}
	}
	offer(Record{Body: "edited", Edited: true})
	kept := &File{State: FileKept, SHA256: "ab"}
	result, err := writer.Amend(t.Context(), "club",
		Amendment{ID: "A", TS: ts, File: kept}, Amendment{ID: "B", TS: ts, File: kept},
		Amendment{ID: "A", TS: ts, Transcript: &Transcript{Text: "hola"}}, Amendment{ID: "A", TS: ts, File: &File{State: FileExpired}})
	if !errors.Is(err, ErrNoMessage) || result != (Result{Revised: 2, Unchanged: 1}) {
		t.Errorf("got %+v, %v", result, err)
	}
	offer(Record{})
	log, err := a.Days.Read("club", DayOf(a.Time(ts)))
	if err != nil {
		t.Fatal(err)
	}
	if r := log.Records[0]; len(log.Records) != 1 || r.Body != "edited" || *r.File != *kept || r.Transcript.Text != "hola" || r.Rev != 2 {
		t.Errorf("stored %+v", log.Records)
	}
}
