package dashboard

import (
	"errors"
	"net/http"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

const (
	resultsPerPage = 50
	excerptBytes   = 600
)

// A listing is a form, and a page of the messages or links that it asks for.
type listing struct {
	lookup.Request
	Path, Slug string
	// Scope is what the library looked at.
	Scope lookup.Scope
	// Mistake says what is wrong with the form, and Suggestions are senders that might be meant.
	Mistake     string
	Suggestions []string

	Asked, Partial bool
	Hits           []result[entry]
	Links          []result[linkRow]
	NextCursor     string
}

// A result has a Heading when it is the first of its day.
type result[T any] struct {
	Heading string
	Item    T
}

type linkRow struct {
	lookup.Link
	// Href is empty for an address that is not safe to follow.
	Href, Host       string
	Address, Caption []textRun
}

func newListing(r *http.Request, p *page, path string) (*listing, error) {
	field := func(name string) string { return strings.TrimSpace(r.URL.Query().Get(name)) }
	if slug := r.URL.Query().Get("group"); slug != "" {
		if err := p.choose(slug); err != nil {
			return nil, err
		}
	}
	p.Section = strings.TrimPrefix(path, "/")
	p.Tab = p.Section
	return &listing{Path: path, Slug: p.Slug(), Request: lookup.Request{
		Query: field("q"), Group: p.scope(), Sender: field("sender"), Since: field("since"), Until: field("until"),
		Cursor: field("cursor"), Limit: resultsPerPage,
	}}, nil
}

// URL is the same question with another sender or cursor.
func (l *listing) URL(sender, cursor string) string {
	return address(l.Path, "q", l.Query, "group", l.Slug, "sender", sender, "since", l.Since, "until", l.Until, "cursor", cursor)
}

// Narrowed reports whether anything but the words limits the results.
func (l *listing) Narrowed() bool { return l.Slug+l.Sender+l.Since+l.Until != "" }

// search lists the messages with some words or, without words, all that one person wrote.
func (s *Server) search(r *http.Request, p *page) error {
	l, err := newListing(r, p, "/search")
	if err != nil {
		return err
	}
	var found lookup.Page
	if l.Asked = l.Query != "" || l.Sender != ""; l.Query != "" {
		found, err = s.library.Search(r.Context(), l.Request)
	} else if l.Asked {
		l.Latest = true
		found, err = s.library.Read(r.Context(), l.Request)
	}
	if err != nil {
		return l.showMistake(p, "Search", err)
	}
	l.Scope, l.NextCursor, l.Partial = found.Scope, found.NextCursor, found.Partial
	heading := dayHeadings()
	for _, m := range found.InPagingOrder() {
		hit := newEntry(&m, p.Now.Location())
		hit.split = func(text string) []textRun {
			text = lookup.Excerpt(text, found.Highlights(text), excerptBytes)
			return splitRuns(text, found.Highlights(text))
		}
		l.Hits = append(l.Hits, result[entry]{heading(m.Date), hit})
	}
	return p.show("listing", strings.TrimSuffix("Search: "+lookup.Clip(l.Query, 80), ": "), l)
}

func (s *Server) links(r *http.Request, p *page) error {
	l, err := newListing(r, p, "/links")
	if err != nil {
		return err
	}
	found, err := s.library.Links(r.Context(), l.Request)
	if err != nil {
		return l.showMistake(p, "Links", err)
	}
	l.Asked, l.Scope, l.NextCursor = true, found.Scope, found.NextCursor
	query := search.ParseQuery(l.Query)
	query.Partial = true
	heading := dayHeadings()
	for _, link := range found.Links {
		row := linkRow{Link: link, Address: splitRuns(link.URL, query.Highlights(link.URL)), Caption: splitRuns(link.Text, query.Highlights(link.Text))}
		row.Href, row.Host = destination(link.URL)
		l.Links = append(l.Links, result[linkRow]{heading(link.Date), row})
	}
	return p.show("listing", "Links", l)
}

// showMistake keeps the form on the page when the fault is in what was typed.
func (l *listing) showMistake(p *page, title string, err error) error {
	mistake, ok := errors.AsType[*failure.Error](err)
	if !ok || mistake.Key != failure.InvalidArgument {
		return err
	}
	l.Mistake, p.status = mistake.Message, http.StatusBadRequest
	if mistake.Detail["argument"] == "cursor" {
		l.Mistake = "This address is incomplete, or its page belongs to another search."
	}
	for _, detail := range []string{"candidates", "near"} {
		if names, ok := mistake.Detail[detail].([]string); ok {
			l.Suggestions = append(l.Suggestions, names...)
		}
	}
	return p.show("listing", title, l)
}

// dayHeadings returns a function that writes a date unless it repeats the previous one.
func dayHeadings() func(string) string {
	previous := ""
	return func(day string) string {
		if day == previous {
			return ""
		}
		previous = day
		return midnight(archive.Day(day)).Format("Monday, " + dateLayout)
	}
}
