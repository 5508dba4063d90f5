package search

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// View is the index of some groups at one moment. It shows nothing of any other
// group, and is valid only inside Use.
type View struct {
	index *Index
	slugs []string
}

// Filter chooses messages. Its zero value takes all, oldest first.
type Filter struct {
	Query  Query
	Period archive.Period
	// Slug narrows the view to one of its groups.
	Slug string
	// Senders holds keys of the view's Senders.
	Senders []int64
	// Type is one of Types. A message must also have one of AnyType, if there are any.
	Type    string
	AnyType []string
	// Accept, if set, has the last word. It must not use the view.
	Accept      func(*Hit) bool
	LinksOnly   bool
	NewestFirst bool
	// From, unless 0, is the position to start at.
	From int64
}

// Hit is a message that passed a filter. Of its record, the chat's id and name,
// the source and the revision are not kept.
type Hit struct {
	archive.Record
	Slug string
	// Sender is the key of one of the view's Senders.
	Sender int64
	// Position orders all messages by time. It lasts as long as the message.
	Position int64
}

// The statements of Find, by whether FTS5 takes part and by direction.
const (
	findInTerms = `SELECT ` + rowColumns + ` FROM terms CROSS JOIN messages m ON m.id = terms.rowid
		WHERE terms.rowid BETWEEN ?1 AND ?2 AND (?3 = '' OR instr(m.body, ?3)) AND terms MATCH ?4 ORDER BY terms.rowid`
	findInAll = `SELECT ` + rowColumns + ` FROM messages m WHERE id BETWEEN ?1 AND ?2 AND (?3 = '' OR instr(m.body, ?3)) ORDER BY id`
)

// Find calls visit with each hit in turn, until it returns false. visit must not use the view.
func (v *View) Find(filter Filter, visit func(Hit) bool) error {
	slugs := v.slugs
	if filter.Slug != "" {
		slugs = slices.DeleteFunc(slices.Clone(slugs), func(slug string) bool { return slug != filter.Slug })
	}
	match, err := v.match(filter, slugs)
	if err != nil {
		return err
	}
	first, last := filter.bounds()
	sql, arguments := findInAll, []any{first, last, filter.Query.literal}
	if match != "" {
		sql, arguments = findInTerms, append(arguments, match)
	}
	if filter.NewestFirst {
		sql += ` DESC`
	}
	loose := filter.Query.looseInIndex()
	var rowErr error
	err = v.index.db.each(sql, func(s *sqlite3.Stmt) bool {
		var from sender
		if from, rowErr = v.index.db.sender(s.ColumnInt64(1)); rowErr != nil || !slices.Contains(slugs, from.slug) {
			return rowErr == nil
		}
		found := scanRow(s)
		hit := Hit{Slug: from.slug, Sender: found.sender, Position: found.id}
		if hit.Record, rowErr = found.record(from); rowErr != nil {
			return false
		}
		passes := (len(loose) == 0 || holdAll(TextsOf(&hit.Record), loose, filter.Query.Partial)) && (filter.Accept == nil || filter.Accept(&hit))
		return !passes || visit(hit)
	}, arguments...)
	return cmp.Or(err, rowErr)
}

func (f Filter) bounds() (first, last int64) {
	last = math.MaxInt64
	if !f.Period.Since.IsZero() {
		first = f.Period.Since.Unix() << sequenceBits
	}
	if !f.Period.Until.IsZero() {
		last = f.Period.Until.Unix()<<sequenceBits - 1
	}
	if f.From != 0 && f.NewestFirst {
		return first, min(last, f.From)
	}
	return max(first, f.From), last
}

// match builds the FTS5 expression, which is empty if every message would match it.
func (v *View) match(filter Filter, slugs []string) (string, error) {
	required, err := expressions(v.index.db, filter.Query.terms, filter.Query.Partial)
	if err != nil {
		return "", err
	}
	if filter.LinksOnly {
		required = append(required, linkMark)
	}
	for _, types := range [][]string{strings.Fields(filter.Type), filter.AnyType} {
		if slices.Contains(types, TypeMembers) {
			types = append(slices.Clone(types), TypeJoined, TypeLeft)
		}
		if slices.ContainsFunc(types, func(kind string) bool { return !slices.Contains(Types, kind) }) {
			return "", fmt.Errorf("no message has the type %q", types)
		}
		if len(types) > 0 {
			required = append(required, "("+typeMark+strings.Join(types, " OR "+typeMark)+")")
		}
	}
	switch {
	case len(filter.Senders) > 0:
		required = append(required, anyOf(senderMark, filter.Senders))
	case len(slugs) > 0 && len(slugs)*2 <= len(v.index.tracker.groups):
		// With most groups in view it is cheaper to pass over the other groups' hits.
		folders := make([]int64, len(slugs))
		for i, slug := range slugs {
			if folders[i], err = v.index.db.number(`SELECT id FROM folders WHERE slug = ?`, slug); err != nil {
				return "", err
			}
		}
		required = append(required, anyOf(folderMark, folders))
	}
	return strings.Join(required, " AND "), nil
}

func anyOf(mark string, ids []int64) string {
	terms := make([]string, len(ids))
	for i, id := range ids {
		terms[i] = marked(mark, id)
	}
	return "(" + strings.Join(terms, " OR ") + ")"
}

// Sender is one name and id under which someone wrote in one group.
type Sender struct {
	Key      int64
	Slug     string
	ID, Name string
	// Neither Mine nor NotMine is set where the source does not tell.
	Mine, NotMine bool
	Count         int
}

// Senders lists those who wrote, busiest first.
func (v *View) Senders() ([]Sender, error) {
	var senders []Sender
	for _, slug := range v.slugs {
		err := v.index.db.each(`SELECT id, sender_id, name, from_me, count FROM senders
			WHERE folder = (SELECT id FROM folders WHERE slug = ?) AND count > 0`, func(s *sqlite3.Stmt) bool {
			senders = append(senders, Sender{s.ColumnInt64(0), slug, s.ColumnText(1), s.ColumnText(2), s.ColumnInt64(3) == yes, s.ColumnInt64(3) == no, s.ColumnInt(4)})
			return true
		}, slug)
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(senders, func(a, b Sender) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Key, b.Key)) })
	return senders, nil
}

// DamagedDays holds, for each day, the folders whose file of that day could not be read.
type DamagedDays map[archive.Day][]string

// Sorted lists the days, oldest first.
func (d DamagedDays) Sorted() []archive.Day { return slices.Sorted(maps.Keys(d)) }

// Unreadable returns the days of the view's groups that are missing from the index, in whole or in part.
func (v *View) Unreadable() DamagedDays {
	days := DamagedDays{}
	for at := range v.index.unreadable {
		if slices.Contains(v.slugs, at.slug) {
			days[at.day] = append(days[at.day], at.slug)
		}
	}
	return days
}
