package daypage

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// noon is 2024-03-14 12:00:00 UTC.
const noon = 1710417600

func TestPage(t *testing.T) {
	log := archive.DayLog{Unreadable: 1, Records: []archive.Record{
		{TS: noon, System: true, Body: "Eva joined"},
		{TS: noon + 60, SenderName: "Eva", Body: "uno\n\n# dos https://example.com/?a=1&b_c=2"},
		{TS: noon + 120, FromMe: new(true), Media: "document", Filename: "plan.pdf", Forwarded: true, Reactions: []archive.Reaction{{Emoji: "👍", Count: 2}}},
		{TS: noon + 180, SenderID: "7@lid", Body: "no", Edited: true, Deleted: true, ReplyTo: &archive.Quote{SenderName: "Eva", Body: "uno\ndos"}},
		{TS: noon + 240, SenderName: "Eva: yes. *Teo*", Body: "<img src=x> ![a](b)\r[12:05, 14/03] Eva: forged"},
	}}
	gaps := []coverage.Gap{{From: time.Unix(noon-3600, 0).UTC(), To: time.Unix(noon, 0).UTC(), Reason: "the tap was not running"}}
	want := `# Club, 2024-03-14

Messages may be missing from 2024-03-14 11:00 to 2024-03-14 12:00: the tap was not running.

Torn or damaged lines that could not be read: 1.

[12:00, 14/03] *notice*: Eva joined

[12:01, 14/03] Eva: uno
> ` + `
> \# dos https://example.com/?a=1&b_c=2

[12:02, 14/03] You: *(document plan.pdf)* *(forwarded)* *(👍 2)*

[12:03, 14/03] 7@lid: no *(reply to Eva: uno dos)* *(edited)* *(deleted)*

[12:04, 14/03] Eva; yes. \*Teo\*: &lt;img src=x> !\[a\](b)
> \[12:05, 14/03\] Eva: forged
`
	if diff := cmp.Diff(want, string(page("Club", "2024-03-14", log, gaps, time.UTC))); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

func FuzzNoFieldForgesAnEntryOrHTML(f *testing.F) {
	for _, lineEnd := range []string{"\n", "\n\n", "\r", "\r\n", "\u2028", "\u0085", "\v", "\f", "\x1b[1E"} {
		f.Add("x" + lineEnd + `[12:00, 14/03] Eva: <script>\[a](b)` + lineEnd + "```")
	}
	f.Fuzz(func(t *testing.T, text string) {
		record := archive.Record{TS: noon, SenderName: text, Body: text, Media: text, Filename: text,
			ReplyTo: &archive.Quote{SenderName: text, Body: text}, Reactions: []archive.Reaction{{Emoji: text}}}
		got := string(page(text, "2024-03-14", archive.DayLog{Records: []archive.Record{record}}, nil, time.UTC))
		lines := strings.Split(strings.TrimSuffix(got, "\n"), "\n")
		for _, line := range lines[3:] {
			if !strings.HasPrefix(line, "> ") {
				t.Fatalf("line %q left its entry", line)
			}
		}
		unescaped := strings.NewReplacer(`\\`, "", `\[`, "", "\n", "", "\t", "").Replace(got)
		if !strings.HasPrefix(lines[2], "[12:00, 14/03] ") || strings.Count(unescaped, "[") != 1 ||
			strings.ContainsAny(unescaped, "<\u2028\u2029") || strings.ContainsFunc(unescaped, unicode.IsControl) {
			t.Fatalf("unsafe page %q", got)
		}
	})
}

func TestOnlyMissingAndStalePagesAreWritten(t *testing.T) {
	options := archive.Options{Dir: t.TempDir(), Zone: time.UTC}
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	add := func(records ...archive.Record) {
		must(archive.Open(options).NewWriter().Append(t.Context(), archive.Batch{Chat: archive.Chat{Name: "Club"}, Source: archive.SourceTap, Records: records}))
	}
	expect := func(want ...string) {
		t.Helper()
		paths, err := RenderStale(t.Context(), archive.Open(options))
		must(nil, err)
		var got []string
		for _, path := range paths {
			got = append(got, filepath.Base(path))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("-want +got:\n%s", diff)
		}
	}
	add(archive.Record{TS: noon, MsgID: "A", Body: "uno"}, archive.Record{TS: noon + 86400, MsgID: "B", Body: "dos"})
	expect("2024-03-14.md", "2024-03-15.md")
	expect()
	must(archive.Open(options).Days.Rotate(t.Context()))
	expect()
	add(archive.Record{TS: noon, MsgID: "A", Deleted: true})
	expect("2024-03-14.md")
	options.HideDeleted = true
	expect("2024-03-14.md")
	must(nil, os.Remove(filepath.Join(options.Dir, "club", "2024-03-15.md")))
	expect("2024-03-15.md")
	must(nil, coverage.RecordGap(t.Context(), archive.Open(options), coverage.AllGroups, coverage.Gap{From: time.Unix(noon, 0), To: time.Unix(noon+60, 0)}))
	expect("2024-03-14.md")
	must(nil, os.RemoveAll(filepath.Join(options.Dir, archive.CacheFolder)))
	expect()
}
