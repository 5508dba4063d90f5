package dashboard

import (
	"maps"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// An activity is the messages by day of one group, or of all together.
type activity struct {
	// slug is empty for all groups.
	slug   string
	counts map[archive.Day]int
	// days are those with messages, oldest first.
	days  []archive.Day
	gaps  []coverage.Gap
	today archive.Day
	zone  *time.Location
}

func newActivity(slug string, history lookup.History, now time.Time) activity {
	a := activity{slug: slug, counts: map[archive.Day]int{}, gaps: history.Gaps, today: archive.DayOf(now), zone: now.Location()}
	for _, days := range history.Days {
		for _, day := range days {
			a.counts[day.Day] += day.Count
		}
	}
	a.days = slices.Sorted(maps.Keys(a.counts))
	return a
}

// gapsIn returns the gaps that touch the days from first up to, but without, end.
func (a activity) gapsIn(first, end archive.Day) []coverage.Gap {
	since, until := first.Start(a.zone), end.Start(a.zone)
	var touching []coverage.Gap
	for _, gap := range a.gaps {
		if gap.To.After(since) && gap.From.Before(until) {
			touching = append(touching, gap)
		}
	}
	return touching
}

// between returns the days with messages from first up to, but without, end.
func (a activity) between(first, end archive.Day) []archive.Day {
	from, _ := slices.BinarySearch(a.days, first)
	to, _ := slices.BinarySearch(a.days, end)
	return a.days[from:to]
}

func (a activity) sum(days []archive.Day) int {
	total := 0
	for _, day := range days {
		total += a.counts[day]
	}
	return total
}

// around returns the nearest days with messages before and after a day, where there are any.
func (a activity) around(day archive.Day) (previous, next archive.Day) {
	at, found := slices.BinarySearch(a.days, day)
	if at > 0 {
		previous = a.days[at-1]
	}
	if found {
		at++
	}
	if at < len(a.days) {
		next = a.days[at]
	}
	return previous, next
}

// figures are the numbers above a chart.
type figures struct {
	Total, LastWeek, Days, MostInADay int
	First, Busiest                    archive.Day
}

// figures computes the totals. It needs a day with messages.
func (a activity) figures() figures {
	busiest := slices.MaxFunc(a.days, func(x, y archive.Day) int { return a.counts[x] - a.counts[y] })
	return figures{
		Total: a.sum(a.days), LastWeek: a.sum(a.between(a.today.Add(-6), a.today.Add(1))), Days: len(a.days),
		First: a.days[0], Busiest: busiest, MostInADay: a.counts[busiest],
	}
}

// describe is the tooltip of a day or a longer period.
func describe(when string, count int, gap bool) string {
	if gap {
		return when + ": " + messages(count) + ", with a gap"
	}
	return when + ": " + messages(count)
}
