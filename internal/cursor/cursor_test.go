package cursor

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func TestCursors(t *testing.T) {
	store := Store[string, string]{Dir: t.TempDir()}
	want := []string{"a", "b\nb", "c", "d", "e"}
	start, err := store.Save("head", want)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for next := start.String(); next != ""; {
		page, err := store.Load(next, 3)
		if err != nil || page.Header != "head" {
			t.Fatal(page, err)
		}
		// A reply may have room for fewer than were loaded.
		taken := min(2, len(page.Records))
		got, next = append(got, page.Records[:taken]...), page.After(taken)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	refused := func(cursor string) {
		if _, err := store.Load(cursor, 1); failure.KeyOf(err) != failure.InvalidArgument {
			t.Errorf("%q: %v", cursor, err)
		}
	}
	for _, cursor := range []string{"../x.1", start.name + ".0", start.name + ".8", start.name + ".9999"} {
		refused(cursor)
	}
	old := time.Now().Add(-2 * Lifetime)
	if err := os.Chtimes(filepath.Join(store.Dir, start.name), old, old); err != nil {
		t.Fatal(err)
	}
	refused(start.String())
	if _, err := store.Save("head", want); err != nil {
		t.Fatal(err)
	}
	if entries, err := os.ReadDir(store.Dir); err != nil || len(entries) != 1 {
		t.Errorf("the expired list was kept: %v, %v", entries, err)
	}
}
