package archive

import (
	"fmt"
	"time"
)

// Day is a date written YYYY-MM-DD, so days compare as text.
type Day string

// DayOf is the date of t in t's own zone.
func DayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// ParseDay checks a date that came from outside.
func ParseDay(text string) (Day, error) {
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		return "", fmt.Errorf("%q is not a date written as YYYY-MM-DD", text)
	}
	return Day(text), nil
}

// Add returns the day that many days later.
func (d Day) Add(days int) Day { return DayOf(d.Start(time.UTC).AddDate(0, 0, days)) }

// Start is the day's first moment in zone, or the zero time if d is no date.
func (d Day) Start(zone *time.Location) time.Time {
	date, err := time.Parse(time.DateOnly, string(d))
	if err != nil {
		return time.Time{}
	}
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() { // Summer time skipped midnight.
		_, start = start.ZoneBounds()
	}
	return start
}

// Period is the day as a period in zone.
func (d Day) Period(zone *time.Location) Period {
	return Period{Since: d.Start(zone), Until: d.Add(1).Start(zone)}
}

// Period runs from Since up to, but without, Until. A zero end is open.
type Period struct{ Since, Until time.Time }

// Contains reports whether the Unix time ts is in the period.
func (p Period) Contains(ts int64) bool {
	t := time.Unix(ts, 0)
	return !t.Before(p.Since) && (p.Until.IsZero() || t.Before(p.Until))
}

// Overlaps reports whether the period has a moment between from and to.
func (p Period) Overlaps(from, to time.Time) bool {
	return to.After(p.Since) && (p.Until.IsZero() || from.Before(p.Until))
}
