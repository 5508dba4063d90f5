package cursor

import (
	"os"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func TestACursorBelongsToItsRequest(t *testing.T) {
	start, err := Parse("", "read", "Club")
	if err != nil {
		t.Fatal(err)
	}
	want := start.At(1_700_000_000, 2)
	if got, err := Parse(want.String(), "read", "Club"); err != nil || got != want {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{want.String(), "../x", "0-0-0-0-0", "1-2", "----"} {
		if _, err := Parse(text, "read", "Family"); failure.KeyOf(err) != failure.InvalidArgument {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestAStoredListLastsAnHour(t *testing.T) {
	store, list := Store[string, string]{Dir: t.TempDir()}, Cursor{}.NewList()
	if err := store.Save(list, "head", []string{"a", "b\nb", "c", "d"}); err != nil {
		t.Fatal(err)
	}
	header, got, err := store.Load(list.At(list.Position, 1), 2)
	if diff := cmp.Diff([]string{"b\nb", "c"}, got); err != nil || header != "head" || diff != "" {
		t.Error(header, err, diff)
	}

	refused := func(from Cursor) {
		t.Helper()
		if _, _, err := store.Load(from, 1); failure.KeyOf(err) != failure.InvalidArgument {
			t.Errorf("%v: %v", from, err)
		}
	}
	refused(list.At(list.Position, 4))
	refused(list.NewList())
	refused(Cursor{request: 1, Position: list.Position})
	old := time.Now().Add(-2 * Lifetime)
	if err := os.Chtimes(store.path(list), old, old); err != nil {
		t.Fatal(err)
	}
	refused(list)
	if err := store.Save(list.NewList(), "head", nil); err != nil {
		t.Fatal(err)
	}
	if entries, err := os.ReadDir(store.Dir); err != nil || len(entries) != 1 {
		t.Errorf("the expired list was kept: %v, %v", entries, err)
	}
}
