package lookup

import (
	"context"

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
	q, err := l.resolve(Request{})
	if err != nil {
		return GroupPage{}, err
	}
	days, _, err := q.dayCounts(ctx)
	if err != nil {
		return GroupPage{}, err
	}
	page := GroupPage{Coverage: q.scope.Coverage, Groups: []Group{}}
	for i := from.Skip; i < int64(len(q.groups)); i++ {
		g := q.groups[i]
		group := Group{Name: Clip(g.Name, maxName), Slug: g.Slug, Direct: g.Direct, FirstDay: g.First, LastDay: g.Last, at: from.At(0, i)}
		for _, day := range days[g.Slug] {
			group.Count += day.Count
		}
		for _, former := range g.FormerNames[max(len(g.FormerNames)-maxFormerNames, 0):] {
			group.FormerNames = append(group.FormerNames, Clip(former, maxName))
		}
		page.Groups = append(page.Groups, group)
	}
	page.Count = len(page.Groups)
	return page, nil
}

// Reindex builds the search index again from the files.
func (l *Library) Reindex(ctx context.Context) (GroupPage, error) {
	if err := l.index.Discard(ctx); err != nil {
		return GroupPage{}, err
	}
	return l.Groups(ctx, Request{})
}
