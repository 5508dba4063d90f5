package dashboard

import (
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

func TestOnlyWebAddressesBecomeLinks(t *testing.T) {
	for text, want := range map[string]string{
		"see https://a.example/100%.":         "https://a.example/100%",
		"HTTP://a.example":                    "HTTP://a.example",
		"www.example.com/?to=http://b":        "https://www.example.com/?to=http://b",
		"javascript:alert(1)":                 "",
		"data:text/html,x file:///etc/passwd": "",
		"https://bank.example@other.example":  "",
		"https:///path":                       "",
	} {
		got := ""
		for _, run := range splitRuns(text, nil) {
			got += run.Href
		}
		equal(t, want, got)
	}
}

func TestAHighlightMayCrossALinksEdge(t *testing.T) {
	equal(t, []textRun{
		{Pieces: []piece{{"g", false}, {"o ", true}}},
		{Href: "https://example.com", Pieces: []piece{{"example", true}, {".com", false}}},
	}, splitRuns("go example.com", []search.Range{{Start: 1, End: 10}}))
}

func FuzzRunsKeepTheText(f *testing.F) {
	f.Add("Reunión en https://a.example/x, 会议 👍🏽 \xff", "reunion a.example 会议 👍")
	f.Fuzz(func(t *testing.T, text, query string) {
		var joined strings.Builder
		for _, run := range splitRuns(text, search.ParseQuery(query).Highlights(text)) {
			if scheme, _, _ := strings.Cut(strings.ToLower(run.Href), "://"); run.Href != "" && scheme != "http" && scheme != "https" {
				t.Errorf("a link leads to %q", run.Href)
			}
			for _, piece := range run.Pieces {
				joined.WriteString(piece.Text)
			}
		}
		equal(t, text, joined.String())
	})
}

func TestTheChartCountsEachMessageOnceInFewBars(t *testing.T) {
	for first, unit := range map[archive.Day]string{"2026-03-18": "day", "2025-03-01": "week", "2021-01-31": "month", "1970-01-01": "year"} {
		days := []search.DayCount{{Day: first, Count: 3}, {Day: today, Count: 4}}
		c := newActivity("", lookup.History{Days: map[string][]search.DayCount{"a": days, "b": days}}, now).chart()
		total := 0
		for _, b := range c.Bars {
			total += b.Count
		}
		equal(t, []any{unit, 14, 8, true}, []any{c.Unit, total, c.Top, len(c.Bars) <= mostBars+2})
	}
	by, _ := stepFor(now, midnight("8999-01-01"))
	equal(t, "76 years", by.unit)
}

func TestAGapMarksTheDaysOfTheArchivesZone(t *testing.T) {
	zone := time.FixedZone("west", -6*3600)
	history := lookup.History{Gaps: []coverage.Gap{{From: at("01:00"), To: at("06:00")}}}
	m := newActivity("club", history, now.In(zone)).monthOf(today)
	equal(t, []any{6, 31, true, false}, []any{m.Blanks, len(m.Cells), m.Cells[17].Gap, m.Cells[18].Gap})
}

func TestLongMessagesMakeShortPages(t *testing.T) {
	long := lookup.Message{Text: strings.Repeat("x", pageBytes/2)}
	equal(t, []int{0, 2, 4}, newConversation([]lookup.Message{long, long, long, long, long}, nil).starts)
}
