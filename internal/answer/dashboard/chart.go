package dashboard

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

// A chart is bars in percent of its box, so that it fits any width without distorting its text.
type chart struct {
	Unit string
	// Top is the count at full height.
	Top   int
	Bars  []bar
	Ticks []tick
}

// Half is the count at half height.
func (c chart) Half() int { return c.Top / 2 }

// HasGap reports whether any bar is marked.
func (c chart) HasGap() bool { return slices.ContainsFunc(c.Bars, func(b bar) bool { return b.Gap }) }

// A bar stands in a slot of full height, and the whole slot is its link.
type bar struct {
	Slot, SlotWidth, X, Y, Width, Height percent

	Count      int
	Gap        bool
	Title, URL string
}

type tick struct {
	X     percent
	Label string
}

type percent float64

func (p percent) String() string { return strconv.FormatFloat(float64(p), 'f', 2, 64) + "%" }

// A step is the time that one bar covers.
type step struct {
	unit                string
	years, months, days int
	// titleLayout and tickLayout write the time at which a bar starts.
	titleLayout, tickLayout string
}

const mostBars = 92

// stepFor returns the finest step that keeps a period to about mostBars, and the start of its first bar.
func stepFor(first, last time.Time) (step, time.Time) {
	switch {
	case last.Before(first.AddDate(0, 0, mostBars)):
		return step{"day", 0, 0, 1, "Mon " + dateLayout, "2 Jan"}, first
	case last.Before(first.AddDate(0, 0, 7*mostBars)):
		return step{"week", 0, 0, 7, "Week of " + dateLayout, "Jan 2006"}, first.AddDate(0, 0, -sinceMonday(first))
	case last.Before(first.AddDate(0, mostBars, 0)):
		return step{"month", 0, 1, 0, monthLayout, "Jan 2006"}, startOfMonth(first)
	}
	newYear := first.AddDate(0, 0, 1-first.YearDay())
	if years := (last.Year()-first.Year())/mostBars + 1; years > 1 { // A line with a wrong date must not cost thousands of bars.
		return step{strconv.Itoa(years) + " years", years, 0, 0, "From 2006", "2006"}, newYear
	}
	return step{"year", 1, 0, 0, "2006", "2006"}, newYear
}

// chart covers the whole history, and two weeks at least. It needs a day with messages.
func (a activity) chart() chart {
	const shortest = 14
	last := a.lastShown()
	by, start := stepFor(midnight(min(a.days[0], last.Add(1-shortest))), midnight(last))
	c := chart{Unit: by.unit}
	var labels []string
	for !start.After(midnight(last)) {
		end := start.AddDate(by.years, by.months, by.days)
		days := a.between(archive.DayOf(start), archive.DayOf(end))
		b := bar{Count: a.sum(days), Gap: len(a.gapsIn(archive.DayOf(start), archive.DayOf(end))) > 0}
		b.Title = describe(start.Format(by.titleLayout), b.Count, b.Gap)
		if len(days) > 0 && by.days == 1 {
			b.URL = dayURL(a.slug, days[0])
		} else if len(days) > 0 {
			b.URL = monthURL(a.slug, midnight(days[0]))
		}
		c.Bars, labels, start = append(c.Bars, b), append(labels, start.Format(by.tickLayout)), end
	}
	c.layOut(labels, 4)
	return c
}

// lastShown is the last day with messages, or today while a gap is growing.
func (a activity) lastShown() archive.Day {
	last := a.days[len(a.days)-1]
	if slices.ContainsFunc(a.gaps, func(gap coverage.Gap) bool { return gap.Open }) {
		return max(last, a.today)
	}
	return last
}

// layOut places the bars, and under some of them their labels.
func (c *chart) layOut(labels []string, ticks int) {
	const filled, lowest = 0.74, 2
	most := slices.MaxFunc(c.Bars, func(a, b bar) int { return a.Count - b.Count }).Count
	c.Top = roundUp(most)
	slot := 100 / percent(len(c.Bars))
	for i := range c.Bars {
		b := &c.Bars[i]
		b.Slot, b.SlotWidth = percent(i)*slot, slot
		b.X, b.Width = b.Slot+slot*(1-filled)/2, slot*filled
		if b.Count > 0 {
			b.Height = max(100*percent(b.Count)/percent(c.Top), lowest)
		}
		b.Y = 100 - b.Height
	}
	for i := range ticks {
		at := i * len(labels) / ticks
		c.Ticks = append(c.Ticks, tick{c.Bars[at].X, labels[at]})
	}
}

// roundUp returns a round, even number that is at least n.
func roundUp(n int) int {
	for unit := 1; ; unit *= 10 {
		for _, factor := range []int{2, 3, 4, 5, 6, 8, 10, 12, 16} {
			if top := factor * unit; top >= n && top%2 == 0 {
				return top
			}
		}
	}
}

// hours charts a day, with each bar leading to its hour's first message.
func hours(all []lookup.Message) chart {
	c := chart{Bars: make([]bar, 24)}
	labels := make([]string, len(c.Bars))
	for hour := range c.Bars {
		labels[hour] = fmt.Sprintf("%02d:00", hour)
	}
	for _, m := range all {
		hour, onTheHour := slices.BinarySearch(labels, m.Time)
		if !onTheHour {
			hour--
		}
		if c.Bars[hour].Count++; c.Bars[hour].URL == "" {
			c.Bars[hour].URL = messageURL(m.Slug, m.Date, m.TS, m.ID)
		}
	}
	for hour := range c.Bars {
		c.Bars[hour].Title = describe(labels[hour], c.Bars[hour].Count, false)
	}
	c.layOut(labels, 4)
	return c
}
