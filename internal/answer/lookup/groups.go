package lookup

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
)

// Group is an archived chat and its size.
type Group struct {
	Name        string      `json:"name"`
	Slug        string      `json:"slug"`
	FormerNames []string    `json:"formerNames,omitempty"`
	Direct      bool        `json:"direct,omitempty"`
	Count       int         `json:"count"`
	FirstDay    archive.Day `json:"firstDay,omitempty"`
	LastDay     archive.Day `json:"lastDay,omitempty"`

	at cursor.Cursor
}

// GroupPage is the list of groups, or a part of it.
type GroupPage struct {
	Coverage   Coverage `json:"coverage"`
	Count      int      `json:"count"`
	NextCursor string   `json:"nextCursor,omitempty"`
	Groups     []Group  `json:"groups"`
}

// Keep leaves all but count groups to the next page.
func (p *GroupPage) Keep(count int) {
	if count < len(p.Groups) {
		p.NextCursor, p.Groups, p.Count = p.Groups[count].at.String(), p.Groups[:count], count
	}
}

// Groups lists the groups by slug. It uses Cursor.
func (l *Library) Groups(ctx context.Context, request Request) (GroupPage, error) {
	const maxFormerNames = 5
	from, err := request.parseCursor("groups")
	if err != nil {
		return GroupPage{}, err
	}
	q, days, err := l.dayCounts(ctx, Request{})
	if err != nil {
		return GroupPage{}, err
	}
	counts := map[string]int{}
	for _, day := range days {
		counts[day.Slug] += day.Count
	}
	page := GroupPage{Coverage: q.scope.Coverage, Groups: []Group{}}
	for i := from.Skip; i < int64(len(q.groups)); i++ {
		g := q.groups[i]
		group := Group{Name: Clip(g.Name, maxName), Slug: g.Slug, Direct: g.Direct, Count: counts[g.Slug], FirstDay: g.First, LastDay: g.Last, at: from.At(0, i)}
		for _, former := range g.FormerNames[max(len(g.FormerNames)-maxFormerNames, 0):] {
			group.FormerNames = append(group.FormerNames, Clip(former, maxName))
		}
		page.Groups = append(page.Groups, group)
	}
	page.Count = len(page.Groups)
	return page, nil
}

// Activity is the number of messages on each day that has any, oldest first.
type Activity struct {
	Scope
	Days []DayCount `json:"days"`
}

// DayCount is the number of messages on one day.
type DayCount struct {
	Day   archive.Day `json:"day"`
	Count int         `json:"count"`
}

// Activity counts messages by day, without reading them. It uses Group, and the days of Since and Until.
func (l *Library) Activity(ctx context.Context, request Request) (Activity, error) {
	q, days, err := l.dayCounts(ctx, request)
	if err != nil {
		return Activity{}, err
	}
	date := func(edge string) archive.Day { return archive.Day(edge[:min(len(edge), len("2006-01-02"))]) }
	first, last := date(q.scope.Since), cmp.Or(date(q.scope.Until), "9999")
	counts := map[archive.Day]int{}
	for _, day := range days {
		if first <= day.Day && day.Day <= last {
			counts[day.Day] += day.Count
		}
	}
	activity := Activity{Scope: q.scope, Days: []DayCount{}}
	for _, day := range slices.Sorted(maps.Keys(counts)) {
		activity.Days = append(activity.Days, DayCount{day, counts[day]})
	}
	return activity, nil
}

func (l *Library) dayCounts(ctx context.Context, request Request) (q *resolvedRequest, days []search.DayCount, err error) {
	if q, err = l.resolve(request); err != nil {
		return nil, nil, err
	}
	err = q.withIndex(ctx, func(view *search.View) (err error) {
		days, err = view.Days()
		return err
	})
	return q, days, err
}

// Reindex builds the search index again from the files.
func (l *Library) Reindex(ctx context.Context) (GroupPage, error) {
	if err := l.index.Discard(ctx); err != nil {
		return GroupPage{}, err
	}
	return l.Groups(ctx, Request{})
}
