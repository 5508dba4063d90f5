package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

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

func newArchive(t *testing.T) *archive.Archive {
	return archive.Open(archive.Options{Dir: filepath.Join(t.TempDir(), "archive"), Zone: time.FixedZone("", -6*3600)})
}

func importText(t *testing.T, into *archive.Archive, text string, options Options) Report {
	t.Helper()
	report, err := Import(t.Context(), into, chatexport.FromBytes("WhatsApp Chat with Club.txt", []byte(text)), options)
	must(t, err)
	return report
}

func stored(t *testing.T, from *archive.Archive) (records []archive.Record) {
	for record, err := range from.Read("club", archive.Period{}) {
		must(t, err)
		records = append(records, record)
	}
	return records
}

func realExport(t *testing.T, name string) string {
	content, err := os.ReadFile(filepath.Join("../../../../shared/exports", name))
	if errors.Is(err, os.ErrNotExist) {
		t.Skip("the real exports are not in ../shared/exports")
	}
	must(t, err)
	return string(content)
}

func TestRealExports(t *testing.T) {
	var expected map[string]struct {
		Entries          int
		Notices          *int
		Earliest, Latest string
		NeedsDateOrder   chatexport.DateOrder
	}
	must(t, json.Unmarshal([]byte(realExport(t, "expected.json")), &expected))
	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			into, text := newArchive(t), realExport(t, name)
			if want.NeedsDateOrder != "" {
				_, err := Import(t.Context(), into, chatexport.FromBytes(name, []byte(text)), Options{})
				_, statErr := os.Stat(into.Dir())
				if !errors.Is(err, chatexport.ErrDateOrder) || !os.IsNotExist(statErr) {
					t.Fatalf("got %v, and for the folder %v", err, statErr)
				}
			}
			equal(t, want.Entries, importText(t, into, text, Options{Order: want.NeedsDateOrder}).Added)
			equal(t, want.Entries, importText(t, into, text, Options{Order: want.NeedsDateOrder}).Unchanged)
			records, notices := stored(t, into), 0
			for _, record := range records {
				if record.System {
					notices++
				}
			}
			equal(t, want.Entries, len(records))
			if want.Notices != nil {
				equal(t, *want.Notices, notices)
			}
			const layout = "2006-01-02T15:04:05"
			equal(t, want.Earliest, into.Time(records[0].TS).Format(layout))
			equal(t, want.Latest, into.Time(records[len(records)-1].TS).Format(layout))
		})
	}
}

// These are one chat in other languages, under other names and a second apart.
func TestRealExportsOfOneChatAddNothingToEachOther(t *testing.T) {
	into := newArchive(t)
	importText(t, into, realExport(t, "ios-buddhist.txt"), Options{})
	for _, other := range []string{"ios-en-media.txt", "ios-es.txt", "ios-ar.txt", "ios-id.txt", "ios-vi.txt"} {
		if report := importText(t, into, realExport(t, other), Options{}); report.Added != 0 {
			t.Errorf("%s added %d", other, report.Added)
		}
	}
}

func TestEqualLinesAreCountedEvenFarApart(t *testing.T) {
	const twice = "14/03/24, 21:05 - Eva: sí\n"
	var between strings.Builder
	for i := range 2 * batchSize {
		fmt.Fprintf(&between, "15/03/24, %02d:%02d - Teo: ok\n", i/6/60, i/6%60)
	}
	into := newArchive(t)
	equal(t, 1, importText(t, into, twice, Options{}).Added)
	text := twice + between.String() + twice
	equal(t, 2*batchSize+1, importText(t, into, text, Options{}).Added)
	equal(t, 2*batchSize+2, importText(t, into, text, Options{}).Unchanged)
}

func TestTheUsersOwnName(t *testing.T) {
	const text = "14/03/24, 21:05 - Eva: hola\n14/03/24, 21:06 - Teo: adiós\n"
	into := newArchive(t)
	_, err := Import(t.Context(), into, chatexport.FromBytes("club.txt", []byte(text)), Options{Me: "Theo"})
	equal(t, true, err != nil && strings.Contains(err.Error(), `nobody called "Theo"`))
	importText(t, into, text, Options{})
	equal(t, 2, importText(t, into, text, Options{Me: "Teo"}).Revised)
	records := stored(t, into)
	equal(t, []*bool{new(false), new(true)}, []*bool{records[0].FromMe, records[1].FromMe})
}

func TestTheTargetGroup(t *testing.T) {
	into := newArchive(t)
	const text = "14/03/24, 21:05 - Eva: hola\n"
	equal(t, "club", importText(t, into, text, Options{Chat: "Club?"}).Slug)
	equal(t, "club", importText(t, into, text, Options{}).Slug) // A file's name cannot hold the "?".
	equal(t, "club", importText(t, into, text, Options{Into: "club"}).Slug)
	alike := importText(t, into, text, Options{Chat: "club? ⚽"})
	equal(t, "club-2", alike.Slug)
	equal(t, true, strings.Contains(alike.Warnings[0], "--into club"))
	_, err := Import(t.Context(), into, chatexport.FromBytes("", []byte(text)), Options{Into: "other"})
	equal(t, true, errors.Is(err, archive.ErrNoGroup))
}

func TestTheTimeBetweenExportsIsAGapUntilOneCoversIt(t *testing.T) {
	into := newArchive(t)
	gaps := func() (days []archive.Day) {
		report, err := coverage.Of(into, archive.Period{}, archive.Group{Slug: "club"})
		must(t, err)
		for _, gap := range report.Gaps {
			days = append(days, archive.DayOf(gap.From), archive.DayOf(gap.To))
		}
		return days
	}
	const march, may, july = "14/03/24, 21:05 - Eva: uno\n", "14/05/24, 21:05 - Eva: dos\n", "14/07/24, 21:05 - Eva: tres\n"
	importText(t, into, may, Options{Kind: archive.KindGroup})
	equal(t, nil, gaps())
	importText(t, into, march, Options{Kind: archive.KindGroup})
	importText(t, into, july, Options{Kind: archive.KindGroup})
	equal(t, []archive.Day{"2024-03-14", "2024-05-14", "2024-05-15", "2024-07-14"}, gaps())
	for _, opening := range []string{"14/01/24, 21:05 - Eva created group \"Club\"\n", "02/01/1970, 00:05 - Eva: a reset clock\n"} {
		importText(t, into, strings.ReplaceAll(opening+july, "/24,", "/2024,"), Options{Kind: archive.KindGroup})
		equal(t, []archive.Day{"2024-03-14", "2024-05-14", "2024-05-15", "2024-07-14"}, gaps())
	}
	importText(t, into, march+may+july, Options{Kind: archive.KindGroup})
	equal(t, nil, gaps())
}

func BenchmarkImport100000(b *testing.B) {
	var text []byte
	for i := range 100_000 {
		at := time.Date(2020, 1, 1, 0, 0, 20*i, 0, time.UTC)
		text = fmt.Appendf(text, "%s - Person %d: nos vemos mañana a las %d\n", at.Format("1/2/06, 3:04 PM"), i%37, i%12)
	}
	for b.Loop() {
		if _, err := Import(b.Context(), archive.Open(archive.Options{Dir: b.TempDir()}), chatexport.FromBytes("club.txt", text), Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
