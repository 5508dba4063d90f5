package dashboard

import (
	"cmp"
	"math"
	"net/http"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// latestDay and todayWord stand for a date in an address, for bookmarks.
const (
	latestDay = "latest"
	todayWord = "today"
)

// A dayView is one day of one group or, without a slug, of all.
type dayView struct {
	Slug                string
	Day, Previous, Next archive.Day
	Heading             string
	Month               month
	MonthURL            string
	Digest              lookup.Digest
	Gaps                []coverage.Gap

	// Rows are the groups that wrote, in the view of all.
	Rows []share
	// The rest is the conversation, in the view of one.
	Entries []entry
	Hours   chart
	Pager   pager
	// Lost says that the message that the address names is not in the day.
	Lost bool
	// Unanswered is the reply whose original was asked for and not found.
	Unanswered *lookup.Message
}

// Total counts notices too, as the calendar and the charts do.
func (v *dayView) Total() int { return v.Digest.Count + v.Digest.Notices }

// A share is a group's part of a day.
type share struct {
	archive.Group
	Count int
}

func (s *Server) openDay(r *http.Request, p *page) (*dayView, lookup.History, error) {
	history, err := s.library.History(r.Context(), lookup.Request{Group: p.scope()})
	if err != nil {
		return nil, history, err
	}
	a := newActivity(p.Slug(), history, p.Now)
	day := a.today
	if asked := r.PathValue("day"); asked == latestDay && len(a.days) > 0 {
		day = a.days[len(a.days)-1]
	} else if asked != latestDay && asked != todayWord {
		if day, err = parseDay(asked); err != nil {
			return nil, history, err
		}
	}
	p.HasCalendar = true
	v := &dayView{
		Slug: a.slug, Day: day, Heading: midnight(day).Format("Monday, 2 January 2006"),
		Month: a.monthOf(day), MonthURL: monthURL(a.slug, midnight(day)), Gaps: a.gapsIn(day, day.Add(1)),
	}
	v.Previous, v.Next = a.around(day)
	v.Digest, err = s.library.Digest(r.Context(), v.request(p))
	return v, history, err
}

func (v *dayView) request(p *page) lookup.Request {
	return lookup.Request{Group: p.scope(), Since: string(v.Day), Until: string(v.Day)}
}

// digest shows a day of all groups.
func (s *Server) digest(r *http.Request, p *page) error {
	p.Section = "days"
	v, history, err := s.openDay(r, p)
	if err != nil {
		return err
	}
	for _, group := range p.Groups {
		days := history.Days[group.Slug]
		if at, found := slices.BinarySearchFunc(days, v.Day, func(d search.DayCount, day archive.Day) int { return cmp.Compare(d.Day, day) }); found {
			v.Rows = append(v.Rows, share{group, days[at].Count})
		}
	}
	slices.SortStableFunc(v.Rows, func(a, b share) int { return b.Count - a.Count })
	return p.show("digest", date(v.Day), v)
}

// day shows a day of one group as a conversation.
func (s *Server) day(r *http.Request, p *page) error {
	if err := p.choose(r.PathValue("slug")); err != nil {
		return err
	}
	p.Tab = "conversation"
	asked, err := number(r, "page", math.MaxInt32)
	if err != nil {
		return err
	}
	v, _, err := s.openDay(r, p)
	if err != nil {
		return err
	}
	read, err := s.library.Read(r.Context(), v.request(p))
	if err != nil {
		return err
	}
	talk := newConversation(read.Messages, v.Gaps, p.Now.Location())
	holder, err := s.locate(r, p, v, talk)
	if err != nil || p.redirect != "" {
		return err
	}
	shown := cmp.Or(holder, min(max(asked, 1), talk.pages()))
	v.Entries, v.Hours = talk.page(shown), hours(read.Messages)
	v.Pager = newPager(dayURL(v.Slug, v.Day), shown, talk.pages())
	return p.show("day", date(v.Day), v)
}
