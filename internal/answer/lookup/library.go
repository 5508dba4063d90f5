// Package lookup answers questions from the archive: it finds groups and people
// by loose names, reads, searches, lists links and makes digests. The tools and
// the dashboard both use it, and it shows them only what a policy allows.
package lookup

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// Library is an archive as one policy lets it be seen. It is safe for concurrent use.
type Library struct {
	archive *archive.Archive
	index   *search.Index
	policy  access.Policy
	// asker is the ids of the one who asks, unless that is the user.
	asker []string
}

// Open touches no file.
func Open(source *archive.Archive, policy access.Policy) *Library {
	return &Library{archive: source, index: search.New(source), policy: policy}
}

// Narrow returns a library that shows only what both l and policy allow. It shares l's index.
func (l *Library) Narrow(policy access.Policy) *Library {
	return &Library{archive: l.archive, index: l.index, policy: within(policy, l.policy), asker: l.asker}
}

// AskedBy returns the library for someone other than the user, who has these
// WhatsApp ids. "Me" then means them, and no result has a path on this machine.
func (l *Library) AskedBy(ids []string) *Library {
	return &Library{archive: l.archive, index: l.index, policy: l.policy, asker: ids}
}

func within(inner, outer access.Policy) access.Policy {
	if inner.Within != nil {
		outer = within(*inner.Within, outer)
	}
	inner.Within = &outer
	return inner
}

// Close releases the index.
func (l *Library) Close() error { return l.index.Close() }

// Now is the time in the archive's zone.
func (l *Library) Now() time.Time { return l.archive.Now() }

// Request is a question. Every field may be empty, and each method says which it uses.
type Request struct {
	// Query is words in any order, and phrases in quotes.
	Query string `json:"query"`
	// Group is a name or a part of one. A slug with a slash after it is never
	// ambiguous. Without it all groups are meant.
	Group string `json:"group"`
	// Since and Until are a date, a date and time, today or yesterday. Both are included.
	Since string `json:"since"`
	Until string `json:"until"`
	// Sender is a name, a part of one, an id, or "me".
	Sender string `json:"sender"`
	// To is named like Sender. It keeps the messages that mention that person or reply to them.
	To string `json:"to"`
	// Type is one of search.Types.
	Type string `json:"type"`
	// Latest makes Read start from the end of the period.
	Latest bool `json:"latest"`
	// Context is how many messages Search adds before and after each hit.
	Context int `json:"context"`
	// Limit is the size of a page. Without one, everything is returned.
	Limit int `json:"limit"`
	// Cursor is the NextCursor of the same request's previous page.
	Cursor string `json:"cursor"`
}

// parseCursor returns the place where a page of one kind of list begins.
func (r Request) parseCursor(kind string) (cursor.Cursor, error) {
	return cursor.Parse(r.Cursor, kind, 0, r.Query, 0, r.Group, 0, r.Since, 0, r.Until, 0, r.Sender+r.To+r.Type, 0, r.Latest)
}

// exceedsLimit reports whether a list has a whole page and the first record of the next.
func (r Request) exceedsLimit(length int) bool { return r.Limit > 0 && length > r.Limit }

// A resolvedRequest is a request whose groups and period have been looked up.
type resolvedRequest struct {
	*Library
	groups []archive.Group
	period archive.Period
	scope  Scope
}

func (l *Library) resolve(request Request) (*resolvedRequest, error) {
	q := &resolvedRequest{Library: l}
	var err error
	if q.period, err = ParsePeriod(request.Since, request.Until, l.Now()); err != nil {
		return nil, err
	}
	if request.Type != "" && !slices.Contains(search.Types, request.Type) {
		return nil, failure.New(failure.InvalidArgument, "type is %q. Write one of: %s.", request.Type, strings.Join(search.Types, ", "))
	}
	q.scope.Type = request.Type
	if q.groups, err = l.Visible(); err != nil {
		return nil, err
	}
	if request.Group != "" {
		group, err := findGroup(request.Group, q.groups)
		if err != nil {
			return nil, err
		}
		q.groups = []archive.Group{group}
	}
	return q, q.describeScope()
}

// Visible lists the groups that the policy allows under every name that they
// have had. It does not need the index.
func (l *Library) Visible() ([]archive.Group, error) {
	groups, err := l.archive.Groups.List()
	if err != nil || !l.policy.HidesChats() {
		return groups, err
	}
	return slices.DeleteFunc(groups, func(group archive.Group) bool { return !l.policy.CanRead(group.Aliases()...) }), nil
}

// withIndex runs read on the index of the request's groups, if there are any.
func (q *resolvedRequest) withIndex(ctx context.Context, read func(*search.View) error) error {
	if len(q.groups) == 0 {
		return nil
	}
	slugs := make([]string, len(q.groups))
	for i := range q.groups {
		slugs[i] = q.groups[i].Slug
	}
	var unreadable search.DamagedDays
	err := q.index.Use(ctx, slugs, func(view *search.View) error {
		unreadable = view.Unreadable()
		return read(view)
	})
	q.addUnreadable(unreadable)
	return err
}

func (q *resolvedRequest) groupName(slug string) string {
	for i := range q.groups {
		if q.groups[i].Slug == slug {
			return Clip(q.groups[i].Name, maxName)
		}
	}
	return slug
}
