package mediafile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		"año 2026.pdf": "año 2026.pdf", "/etc/passwd": "_etc_passwd", `..\..\a.exe`: `_.._a.exe`, "..": "file", "": "file", "-rf": "rf",
		"a\x1b[2J\n.txt": "a_[2J_.txt", "foto\u202egpj.exe": "foto_gpj.exe", "NUL.txt": "fileNUL.txt",
		strings.Repeat("é", 300) + ".pdf": strings.Repeat("é", 90) + ".pdf",
	} {
		if got := SafeName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func FuzzSafeName(f *testing.F) {
	f.Add("../a\x00.b")
	f.Fuzz(func(t *testing.T, name string) {
		safe := SafeName(name)
		if !filepath.IsLocal(safe) || filepath.Base(safe) != safe || safe[0] == '.' || len(safe) > 240 || !utf8.ValidString(safe) {
			t.Fatalf("%q became %q", name, safe)
		}
	})
}

func TestSaveFollowsNoLinkAndLeavesNoPart(t *testing.T) {
	dir, victim := t.TempDir(), filepath.Join(t.TempDir(), "victim")
	if err := os.Symlink(victim, filepath.Join(dir, "a.pdf")); err != nil {
		t.Fatal(err)
	}
	saved, err := Save(dir, "a", true, func(file io.Writer) error {
		_, err := io.WriteString(file, "%PDF-1.4")
		return err
	})
	if want := (File{filepath.Join(dir, "a (2).pdf"), "application/pdf", 8}); err != nil || saved != want {
		t.Fatalf("got %+v, %v", saved, err)
	}
	if _, err := Save(dir, "b", false, func(io.Writer) error { return io.ErrUnexpectedEOF }); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Fatal(err)
	}
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 2 {
		t.Fatalf("the folder holds %v (%v)", entries, err)
	}
}
