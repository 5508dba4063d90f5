package tools

import (
	"reflect"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// A table is a list as a model reads it: column names, and then one array for each
// record. A date that all records share is given once.
type table struct {
	Date    string   `json:"date,omitempty"`
	Columns []string `json:"columns"`
	rows    [][]any
}

// archiveExtras is the last column of a message, present only when it has any of these.
type archiveExtras struct {
	Type   string `json:"type,omitempty"`
	FromMe bool   `json:"fromMe,omitempty"`
	// AuthorID tells apart two people of one name.
	AuthorID string `json:"authorId,omitempty"`
	lookup.Details
	Before [][]any `json:"before,omitempty"`
	After  [][]any `json:"after,omitempty"`
}

func messageTable(scope lookup.Scope, messages []lookup.Message) table {
	t := table{Columns: []string{"time", "author", "text", "id", "more"}, rows: make([][]any, len(messages))}
	if scope.Group == "" {
		t.Columns = slices.Insert(t.Columns, 0, "group")
	}
	if len(messages) > 0 && !slices.ContainsFunc(messages, func(m lookup.Message) bool { return m.Date != messages[0].Date }) {
		t.Date = messages[0].Date
	}
	shared := sharedNames(messages)
	var row func(m lookup.Message) []any
	row = func(m lookup.Message) []any {
		cells := []any{m.Group, t.when(m.Date, m.Time), m.Author, m.Text, m.ID}
		more := archiveExtras{Details: m.Details, FromMe: nullable.Value(m.Direction) == "out"}
		if m.Type != "text" {
			more.Type = m.Type
		}
		if m.File != nil {
			more.File = &archive.File{State: m.File.State, Size: m.File.Size} // The path ends in the digest.
		}
		if shared[m.Who()] {
			more.AuthorID = m.AuthorID
		}
		for _, near := range m.Before {
			more.Before = append(more.Before, row(near))
		}
		for _, near := range m.After {
			more.After = append(more.After, row(near))
		}
		if !reflect.ValueOf(&more).Elem().IsZero() {
			cells = append(cells, more)
		}
		if scope.Group != "" {
			return cells[1:]
		}
		return cells
	}
	for i, message := range messages {
		t.rows[i] = row(message)
	}
	return t
}

func (t table) when(date, clock string) string {
	if date == t.Date {
		return clock
	}
	return date + " " + clock
}

// sharedNames returns the names that more than one person has.
func sharedNames(messages []lookup.Message) map[string]bool {
	ids, shared := map[string]string{}, map[string]bool{}
	for _, m := range messages {
		if id, seen := ids[m.Who()]; !seen && m.AuthorID != "" {
			ids[m.Who()] = m.AuthorID
		} else if m.AuthorID != "" && id != m.AuthorID {
			shared[m.Who()] = true
		}
	}
	return shared
}

func linkTable(scope lookup.Scope, links []lookup.Link) table {
	t := table{Columns: []string{"group", "time", "author", "url", "text"}, rows: make([][]any, len(links))}
	skip := 0
	if scope.Group != "" {
		skip = 1
	}
	t.Columns = t.Columns[skip:]
	for i, link := range links {
		t.rows[i] = []any{link.Group, t.when(link.Date, link.Time), link.Author, link.URL, link.Text}[skip:]
	}
	return t
}

// In the forms below, an outer field takes the place of the embedded one of its name.

func (r ArchiveMessages) forModel() any {
	t := messageTable(r.Scope, r.Messages)
	return struct {
		ArchiveMessages
		table
		Messages [][]any `json:"messages"`
	}{r, t, t.rows}
}

func (r ArchiveLinks) forModel() any {
	t := linkTable(r.Scope, r.Links)
	return struct {
		ArchiveLinks
		table
		Links [][]any `json:"links"`
	}{r, t, t.rows}
}

func (r ArchiveDigest) forModel() any {
	top, links := messageTable(r.Scope, r.Top), linkTable(r.Scope, r.Links)
	tallies := func(list []lookup.Tally) (pairs [][]any) {
		for _, tally := range list {
			pairs = append(pairs, []any{tally.Name, tally.Count})
		}
		return pairs
	}
	return struct {
		ArchiveDigest
		Groups      [][]any  `json:"groups,omitempty"`
		People      [][]any  `json:"people,omitempty"`
		LinkColumns []string `json:"linkColumns"`
		Links       [][]any  `json:"links"`
		TopDate     string   `json:"topDate,omitempty"`
		TopColumns  []string `json:"topColumns"`
		Top         [][]any  `json:"top"`
	}{r, tallies(r.Groups), tallies(r.People), links.Columns, links.rows, top.Date, top.Columns, top.rows}
}
