package assistant

import (
	"strings"
	"time"
)

// clockRules read periods within a day.
func clockRules() []timeRule {
	hours := func(pattern string, read func([]string, calendar) span) timeRule {
		r := rule(pattern, read)
		r.hours = true
		return r
	}
	part := func(pattern string, from, to time.Duration) timeRule {
		return hours(pattern, func(_ []string, c calendar) span {
			return span{c.today.Add(from * time.Hour), c.today.Add(to * time.Hour)}
		})
	}
	point := func(m []string, c calendar) span {
		start := c.clockTime(m[1:5])
		return span{start, start.Add(time.Hour)}
	}
	exact := hours(`CLOCK`, point)
	exact.applies = func(m []string, _ sentence) bool { return m[4] != "" || strings.Contains(m[0], ":") }
	const during = `(?:esta|(?:por |en |de |a )?la) `
	return []timeRule{
		rule(`(?:ultim[oa]|last|past|hace) (?:media hora|half(?: an)? hour)|half an hour ago`, func(_ []string, c calendar) span { return c.latest("30", "min") }),
		rule(`(?:ultim[oa]|last|past) (?:hora|hour|hr)`, func(_ []string, c calendar) span { return c.latest("1", "h") }),
		rule(`(?:ultim[oa]s?|last|past) (NUMBER) (SHORT)|(NUMBER) ultim[oa]s (SHORT)`, func(m []string, c calendar) span { return c.latest(m[1]+m[3], m[2]+m[4]) }),
		rule(`desde hace (NUMBER) (SHORT)|since (NUMBER) (SHORT) ago`, func(m []string, c calendar) span { return c.latest(m[1]+m[3], m[2]+m[4]) }),
		// "Two hours ago" is a rough time, so it reaches back half as far again.
		rule(`hace (?:como |un[oa]s )?(NUMBER) (SHORT)|(NUMBER) (SHORT) ago`, func(m []string, c calendar) span {
			found := c.latest(m[1]+m[3], m[2]+m[4])
			found.start = found.start.Add(-wallClock(c.now).Sub(found.start) / 2).Truncate(time.Minute)
			return found
		}),
		rule(`(?:entre|del?|between|from) (?:el |the )?\d\d?(?:st|nd|rd|th)? (?:y|al|a|and|to) (?:el |the )?\d\d?(?:st|nd|rd|th)? (?:de |of )?(?:MONTH)(?: (?:de )?\d{4})?`, readDayRange),
		hours(`(?:entre|de|between|from) (?:las? )?CLOCK (?:y|a|hasta|and|to|till|until) (?:las? )?CLOCK`, func(m []string, c calendar) span {
			start, end := c.clockTime(m[1:5]), c.clockTime(m[5:9])
			// In "2 to 4 pm" and "11 a 2", one end settles the other's half of the day.
			if later := start.Add(12 * time.Hour); m[4] == "" && later.Before(end) {
				start = later
			} else if m[8] == "" && !end.After(start) {
				end = end.Add(12 * time.Hour)
			}
			return span{start, end}
		}),
		hours(`(?:(?:a |sobre )?las?|at|around) CLOCK(?: en punto)?`, point).unlessCounting(),
		exact,
		part(`(?:(?:por |en |de |a )la|esta|de) madrugada|overnight`, 0, 6),
		part(during+`manana|(?:in the |this )?morning|this am|(?:en la manana )?(?:temprano|tempranito)`, 0, 12),
		part(`(?:al? |este |at |around )?(?:mediodia|medio dia|noon|midday)`, 12, 13),
		part(during+`tarde`, 12, 20),
		part(`(?:in the |this )?afternoon|this pm`, 12, 18),
		part(during+`noche|tonight|(?:in the |this )?evening|at night`, 18, 30),
	}
}

// latest returns the last so many hours or minutes. They are real ones, also when the clocks change.
func (c calendar) latest(count, unit string) span {
	length := time.Duration(number(count)) * time.Minute
	if unit[0] == 'h' {
		length *= 60
	}
	if length == 0 {
		return span{}
	}
	return span{wallClock(c.now.Add(-length)), wallClock(c.now).Add(time.Minute)}
}

// clockTime reads the four parts of CLOCK as a time of today. It is zero for one that no clock shows.
func (c calendar) clockTime(parts []string) time.Time {
	hour, minute, half := number(parts[0]), number(parts[1])+map[string]int{"cuarto": 15, "media": 30}[parts[2]], parts[3]
	early := strings.HasPrefix(half, "a") || strings.HasSuffix(half, "manana") || strings.HasSuffix(half, "madrugada") || strings.HasSuffix(half, "morning")
	switch {
	case hour > 24 || minute > 59:
		return time.Time{}
	case hour == 12 && strings.HasSuffix(half, "noche"):
		hour = 24
	case early:
		hour %= 12
	// "A las 5" is in the afternoon, and "05:00" is not.
	case hour < 12 && half != "", 0 < hour && hour < 7 && parts[0][0] != '0':
		hour += 12
	}
	return c.today.Add(time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute)
}
