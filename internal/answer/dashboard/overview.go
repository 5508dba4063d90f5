package dashboard

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// A summary is the content of the overview and of a group's activity.
type summary struct {
	Figures  figures
	Chart    chart
	Calendar calendar
	Rows     []groupRow
	// Restricted says that the chat permissions may be why nothing is shown.
	Restricted bool
}

type groupRow struct {
	coverage.GroupStatus
	Total int
	Trend chart
	// When, Author and Preview are those of the last message.
	When, Author, Preview string

	ts int64
}

func (s *Server) overview(r *http.Request, p *page) error {
	p.Section = "overview"
	content, history, err := s.summarise(r, p)
	if err != nil {
		return err
	}
	status, err := s.library.Status()
	if err != nil {
		return err
	}
	for _, group := range status.Groups {
		content.Rows = append(content.Rows, newGroupRow(group, history.Days[group.Slug], p.Now))
	}
	slices.SortStableFunc(content.Rows, func(a, b groupRow) int { return cmp.Compare(b.ts, a.ts) })
	return p.show("overview", "Overview", content)
}

func (s *Server) group(r *http.Request, p *page) error {
	if err := p.choose(r.PathValue("slug")); err != nil {
		return err
	}
	p.Tab = "activity"
	content, _, err := s.summarise(r, p)
	if err != nil {
		return err
	}
	return p.show("group", "Activity", content)
}

func (s *Server) summarise(r *http.Request, p *page) (summary, lookup.History, error) {
	year, err := number(r, "year", 9000)
	if err != nil {
		return summary{}, lookup.History{}, err
	}
	history, err := s.library.History(r.Context(), lookup.Request{Group: p.scope()})
	content := summary{Restricted: s.library.HidesChats()}
	if a := newActivity(p.Slug(), history, p.Now); len(a.days) > 0 {
		content.Figures, content.Chart, content.Calendar = a.figures(), a.chart(), a.calendar(year)
		p.HasCalendar = true
	}
	return content, history, err
}

func newGroupRow(group coverage.GroupStatus, days []search.DayCount, now time.Time) groupRow {
	const trendDays, previewBytes = 30, 200
	today := archive.DayOf(now)
	row := groupRow{GroupStatus: group, When: recent(group.Last, today), Trend: chart{Bars: make([]bar, trendDays)}}
	first := today.Add(1 - trendDays)
	for _, day := range days {
		row.Total += day.Count
		if first <= day.Day && day.Day <= today {
			row.Trend.Bars[midnight(day.Day).Sub(midnight(first))/(24*time.Hour)].Count = day.Count
		}
	}
	row.Trend.layOut(nil, 0)
	if last := group.LastMessage; last != nil {
		row.ts, row.Author = last.TS, lookup.Clip(last.Author(), previewBytes)
		row.Preview = lookup.Clip(cmp.Or(strings.TrimSpace(withoutMarks(last.Body)), last.Filename, attachment(last.Media, last.Voice)), previewBytes)
		if last.Deleted {
			row.Preview = "Deleted message"
		}
		if group.Last == today {
			row.When = time.Unix(last.TS, 0).In(now.Location()).Format(clockLayout)
		}
	}
	return row
}
