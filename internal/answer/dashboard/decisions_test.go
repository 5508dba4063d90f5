package dashboard

import (
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/markup"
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

func TestAHighlightMayCrossMarksAndLinks(t *testing.T) {
	equal(t, []textRun{
		{Style: markup.Bold, Runs: []textRun{{Text: "g"}, {Text: "o", Marked: true}}},
		{Text: " ", Marked: true},
		{Style: markup.Link, Href: "https://example.com", Runs: []textRun{{Text: "example", Marked: true}, {Text: ".com"}}},
	}, splitRuns("*go* example.com", []search.Range{{Start: 2, End: 12}}))
}

func FuzzHighlightsKeepTheText(f *testing.F) {
	f.Add("*Reunión* en https://a.example/x, 会议 👍🏽 \xff", "reunion a.example 会议 👍")
	f.Fuzz(func(t *testing.T, text, query string) {
		var join func([]textRun) string
		join = func(runs []textRun) (joined string) {
			for _, run := range runs {
				if scheme, _, _ := strings.Cut(strings.ToLower(run.Href), "://"); run.Href != "" && scheme != "http" && scheme != "https" {
					t.Errorf("a link leads to %q", run.Href)
				}
				joined += run.Text + join(run.Runs)
			}
			return joined
		}
		equal(t, join(splitRuns(text, nil)), join(splitRuns(text, search.ParseQuery(query).Highlights(text))))
	})
}

func TestQuietAndBusyDaysGetDifferentShades(t *testing.T) {
	for _, c := range []struct{ counts, shades []int }{
		{[]int{1, 1, 1, 1, 2, 329}, []int{1, 1, 1, 1, 1, 4}},
		{[]int{3, 20, 200, 5000}, []int{1, 2, 3, 4}},
		{[]int{1, 2}, []int{1, 3}},
		{[]int{7, 7}, []int{1, 1}},
	} {
		a := activity{counts: map[archive.Day]int{}}
		for i, count := range c.counts {
			a.counts[today.Add(-i)] = count
		}
		var got []int
		for _, count := range c.counts {
			got = append(got, a.scale().of(count))
		}
		equal(t, c.shades, got)
	}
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
	equal(t, []int{0, 2, 4}, newConversation([]lookup.Message{long, long, long, long, long}, nil, time.UTC).starts)
}
