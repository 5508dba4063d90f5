package lookup

import (
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// ParsePeriod reads the two ends of a period in now's zone. Each is included
// whole: until a date is until that day ends, until 18:30 is until 18:31.
func ParsePeriod(since, until string, now time.Time) (archive.Period, error) {
	first, err := parseSpan("since", since, now)
	if err != nil {
		return archive.Period{}, err
	}
	last, err := parseSpan("until", until, now)
	if err != nil {
		return archive.Period{}, err
	}
	if !last.Until.IsZero() && !first.Since.Before(last.Until) {
		return archive.Period{}, failure.New(failure.InvalidArgument, "since (%s) is after until (%s).", since, until)
	}
	return archive.Period{Since: first.Since, Until: last.Until}, nil
}

// parseSpan returns the day, minute or second that text names.
func parseSpan(argument, text string, now time.Time) (archive.Period, error) {
	zone := now.Location()
	text = strings.TrimSpace(text)
	switch strings.ToLower(text) {
	case "":
		return archive.Period{}, nil
	case "today", "hoy":
		return archive.DayOf(now).Period(zone), nil
	case "yesterday", "ayer":
		return archive.DayOf(now).Add(-1).Period(zone), nil
	}
	if day, err := archive.ParseDay(text); err == nil && day > "1900" {
		return day.Period(zone), nil
	}
	for layout, length := range map[string]time.Duration{
		"2006-01-02T15:04": time.Minute, "2006-01-02T15:04Z07:00": time.Minute,
		"2006-01-02T15:04:05": time.Second, time.RFC3339: time.Second,
	} {
		if start, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), zone); err == nil && start.Year() >= 1900 {
			start = start.Truncate(time.Second).In(zone)
			return archive.Period{Since: start, Until: start.Add(length)}, nil
		}
	}
	return archive.Period{}, failure.New(failure.InvalidArgument,
		"%s is %q. Write a date (2026-03-14), a date and time (2026-03-14 18:30), today or yesterday.", argument, text)
}

// formatPeriod is the inverse of ParsePeriod.
func formatPeriod(period archive.Period) (since, until string) {
	format := func(edge, included time.Time) string {
		switch {
		case edge.IsZero():
			return ""
		case edge.Equal(archive.DayOf(edge).Start(edge.Location())):
			return included.Format(time.DateOnly)
		case edge.Second() == 0:
			return included.Format(minuteLayout)
		}
		return included.Format(time.DateTime)
	}
	return format(period.Since, period.Since), format(period.Until, period.Until.Add(-time.Second))
}
