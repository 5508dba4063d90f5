package coverage

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// noon is 2024-03-14 12:00:00 UTC.
const noon = 1710417600

func newArchive(t *testing.T) *archive.Archive {
	return archive.Open(archive.Options{Dir: t.TempDir(), Zone: time.UTC})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// importAt adds a message to the group "club", some seconds after noon.
func importAt(t *testing.T, a *archive.Archive, second int64) {
	t.Helper()
	_, err := a.NewWriter().Append(t.Context(), archive.Batch{
		Chat: archive.Chat{Name: "Club"}, Source: archive.SourceImport, Records: []archive.Record{{TS: noon + second, SenderName: "Eva", Body: "hola"}},
	})
	must(t, err)
}
