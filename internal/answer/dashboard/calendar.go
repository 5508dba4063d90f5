package dashboard

import (
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

const anchorLayout = "month-2006-01"

type calendar struct {
	// Year is 0 for the latest twelve months.
	Year   int
	Years  []int
	Months []month
	Scale  scale
}

type month struct {
	Name, Anchor string
	// Blanks is the number of empty cells before the first day.
	Blanks int
	Cells  []cell
	Scale  scale
}

type cell struct {
	Number, Shade int
	Gap, Current  bool
	// Outside marks a day before the first message or after today.
	Outside    bool
	Title, URL string
}

func sinceMonday(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

func startOfMonth(t time.Time) time.Time { return t.AddDate(0, 0, 1-t.Day()) }

// calendar shows the months of a year that the history reaches. It needs a day with messages.
func (a activity) calendar(year int) calendar {
	c := calendar{Year: year, Scale: a.scale()}
	for _, day := range slices.Backward(a.days) {
		if year := midnight(day).Year(); len(c.Years) == 0 || c.Years[len(c.Years)-1] != year {
			c.Years = append(c.Years, year)
		}
	}
	oldest, newest := startOfMonth(midnight(a.days[0])), startOfMonth(midnight(a.lastShown()))
	first := newest.AddDate(0, -11, 0)
	if year != 0 {
		first = time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	for i := range 12 {
		if start := first.AddDate(0, i, 0); !start.Before(oldest) && !start.After(newest) {
			c.Months = append(c.Months, a.month(start, c.Scale, ""))
		}
	}
	return c
}

// monthOf shows the month around one day.
func (a activity) monthOf(day archive.Day) month {
	return a.month(startOfMonth(midnight(day)), a.scale(), day)
}

func (a activity) month(start time.Time, shades scale, current archive.Day) month {
	m := month{Name: start.Format(monthLayout), Anchor: start.Format(anchorLayout), Blanks: sinceMonday(start), Scale: shades}
	for t := start; t.Month() == start.Month(); t = t.AddDate(0, 0, 1) {
		day := archive.DayOf(t)
		count := a.counts[day]
		c := cell{Number: t.Day(), Shade: shades.of(count), Current: day == current, Gap: len(a.gapsIn(day, day.Add(1))) > 0}
		c.Title = describe(t.Format("Mon "+dateLayout), count, c.Gap)
		if count > 0 || c.Gap {
			c.URL = dayURL(a.slug, day)
		}
		c.Outside = c.URL == "" && (len(a.days) == 0 || day < a.days[0] || day > a.today)
		m.Cells = append(m.Cells, c)
	}
	return m
}
