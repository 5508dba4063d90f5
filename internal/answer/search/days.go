package search

import (
	"maps"
	"slices"

	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// DayCount is the number of messages of one day in the archive's zone.
type DayCount struct {
	Day   archive.Day
	Count int
}

// Days lists, by slug, the days that have messages, oldest first.
func (v *View) Days() (map[string][]DayCount, error) {
	days := map[string][]DayCount{}
	for _, slug := range v.slugs {
		counts, err := v.countByDay(slug)
		if err != nil {
			return nil, err
		}
		for _, day := range slices.Sorted(maps.Keys(counts)) {
			days[slug] = append(days[slug], DayCount{day, counts[day]})
		}
	}
	return days, nil
}

// countByDay counts message by message only where a file was written under another zone, and so spans two days.
func (v *View) countByDay(slug string) (map[archive.Day]int, error) {
	dayOf := func(ts int64) archive.Day { return archive.DayOf(v.index.archive.Time(ts)) }
	counts := map[archive.Day]int{}
	var spanning []int64
	err := v.index.db.each(`SELECT id, count, oldest, newest FROM days WHERE folder = (SELECT id FROM folders WHERE slug = ?) AND count > 0`,
		func(s *sqlite3.Stmt) bool {
			if day := dayOf(s.ColumnInt64(2)); day == dayOf(s.ColumnInt64(3)) {
				counts[day] += s.ColumnInt(1)
			} else {
				spanning = append(spanning, s.ColumnInt64(0))
			}
			return true
		}, slug)
	for i := 0; err == nil && i < len(spanning); i++ {
		err = v.index.db.each(`SELECT id FROM messages WHERE day = ?`, func(s *sqlite3.Stmt) bool {
			counts[dayOf(s.ColumnInt64(0)>>sequenceBits)]++
			return true
		}, spanning[i])
	}
	return counts, err
}
