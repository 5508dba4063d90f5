package assistant

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// days is a run of whole days. A zero end is open.
type days struct{ first, last time.Time }

var timeWords = vocabulary{
	es: "hoy ayer anoche anteayer antier semana mes dias desde hasta",
	en: "today yesterday week month days since until last",
}

const (
	weekdayNames = "domingo lunes martes miercoles jueves viernes sabado sunday monday tuesday wednesday thursday friday saturday"
	monthNames   = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre " +
		"january february march april may june july august september october november december"
	numberNames = "un dos tres cuatro cinco seis siete ocho nueve diez one two three four five six seven eight nine ten"
)

// A timeRule turns words at the start of a text into days.
type timeRule struct {
	pattern *regexp.Regexp
	days    func(match []string, today time.Time, language string) days
}

// timeRules lists longer wordings before those that they begin with.
var timeRules = sync.OnceValue(func() []timeRule {
	names := strings.NewReplacer(
		"WEEKDAY", strings.ReplaceAll(weekdayNames, " ", "|"),
		"MONTH", strings.ReplaceAll(monthNames, " ", "|"),
		"NUMBER", `\d{1,3}|una|`+strings.ReplaceAll(numberNames, " ", "|"),
		"UNIT", `dias?|days?|semanas?|weeks?|mes|meses|months?|horas?|hours?`)
	rule := func(pattern string, read func([]string, time.Time, string) days) timeRule {
		return timeRule{regexp.MustCompile(`^(?:` + names.Replace(pattern) + `) `), read}
	}
	relative := func(pattern string, read func(today time.Time) days) timeRule {
		return rule(pattern, func(_ []string, today time.Time, _ string) days { return read(today) })
	}
	return []timeRule{
		relative(`anteayer|antier|antes de ayer|day before yesterday`, func(t time.Time) days { return oneDay(t.AddDate(0, 0, -2)) }),
		relative(`hoy|today|tonight|esta (?:manana|tarde|noche)|this (?:morning|afternoon|evening)`, oneDay),
		relative(`ayer|anoche|yesterday|last night`, func(t time.Time) days { return oneDay(t.AddDate(0, 0, -1)) }),
		relative(`fin de semana(?: pasado)?|finde|(?:last |this )?weekend`, func(t time.Time) days {
			saturday := latestWeekday(t, time.Saturday)
			return days{saturday, saturday.AddDate(0, 0, 1)}
		}),
		relative(`(?:esta |la )?semana (?:pasada|anterior)|(?:last|previous) week`, func(t time.Time) days {
			monday := latestWeekday(t, time.Monday)
			return days{monday.AddDate(0, 0, -7), monday.AddDate(0, 0, -1)}
		}),
		relative(`(?:esta|la) semana|(?:this|the) week`, func(t time.Time) days { return days{latestWeekday(t, time.Monday), t} }),
		relative(`(?:este |del |el )?mes (?:pasado|anterior)|(?:last|previous) month`, func(t time.Time) days { return month(t.AddDate(0, 0, -t.Day())) }),
		// Julio and April are people too, so a month needs a word that shows it is one.
		rule(`(?:en|in|(?:del |el )?mes de|(?:the )?month of|durante|during) (MONTH)(?: (?:de )?(\d{4}))?`, func(m []string, t time.Time, _ string) days {
			return month(date(t, m[2], indexInList(monthNames, m[1])%12+1, "1").first)
		}),
		relative(`(?:este|del|el) mes|(?:this|the) month`, func(t time.Time) days { return days{month(t).first, t} }),
		relative(`este ano|this year`, func(t time.Time) days { return days{t.AddDate(0, 0, 1-t.YearDay()), t} }),
		rule(`(?:ultim[oa]s?|last|past) (?:(NUMBER) )?(UNIT)`, func(m []string, t time.Time, _ string) days {
			return days{subtractPeriod(t, m[1], m[2]).AddDate(0, 0, 1), t}
		}),
		rule(`hace (NUMBER) (dias?)|(NUMBER) (days?) ago`, func(m []string, t time.Time, _ string) days {
			return oneDay(subtractPeriod(t, m[1]+m[3], m[2]+m[4]))
		}),
		rule(`(\d{4})-(\d\d)-(\d\d)`, func(m []string, t time.Time, _ string) days { return date(t, m[1], number(m[2]), m[3]) }),
		rule(`(\d\d?)/(\d\d?)(?:/(\d{4}|\d\d))?`, func(m []string, t time.Time, language string) days {
			day, month := m[1], m[2]
			if number(month) > 12 || language == "en" && number(day) <= 12 {
				day, month = month, day
			}
			return date(t, m[3], number(month), day)
		}),
		rule(`(\d\d?) (?:al|to) (\d\d?) (?:de |of )?(MONTH)(?: (?:de )?(\d{4}))?`, func(m []string, t time.Time, _ string) days {
			first := date(t, m[4], indexInList(monthNames, m[3])%12+1, m[1]).first
			return days{first, date(t, strconv.Itoa(first.Year()), int(first.Month()), m[2]).last}
		}),
		rule(`(?:(?:WEEKDAY) )?(\d\d?)(?:st|nd|rd|th)? (?:de |of )?(MONTH)(?: (?:de )?(\d{4}))?`, func(m []string, t time.Time, _ string) days {
			return date(t, m[3], indexInList(monthNames, m[2])%12+1, m[1])
		}),
		rule(`(MONTH) (\d\d?)(?:st|nd|rd|th)?(?: (\d{4}))?`, func(m []string, t time.Time, _ string) days {
			return date(t, m[3], indexInList(monthNames, m[1])%12+1, m[2])
		}),
		rule(`(last )?(WEEKDAY)( pasado)?`, func(m []string, t time.Time, _ string) days {
			if m[1]+m[3] != "" {
				t = t.AddDate(0, 0, -1)
			}
			return oneDay(latestWeekday(t, time.Weekday(indexInList(weekdayNames, m[2])%7)))
		}),
	}
})

// takePeriod finds the days that a question names, and takes their words.
// Several mentions give the run from the earliest to the latest.
func (s sentence) takePeriod(today time.Time, language string) (period days) {
	fromWeekday := false
	for i := range s {
		found, length := s[i:].leadingDays(today, language)
		if length == 0 {
			continue
		}
		s[i : i+length].take()
		before := i - 1
		if s.is(before, articles) {
			before--
		}
		// Asked on a Tuesday, "Monday to Friday" begins on the Monday before the last Friday.
		if fromWeekday && found.last.Before(period.first) && s.is(before, vocabulary{"a al hasta", "to until"}) {
			period = oneDay(period.first.AddDate(0, 0, -7))
		}
		fromWeekday = length == 1 && inList(weekdayNames, s[i].key)
		switch {
		case s.is(before, vocabulary{"desde", "since"}):
			s[before].taken = true
			found.last = time.Time{}
		case s.is(before, vocabulary{"hasta", "until"}):
			s[before].taken = true
			found.first = period.first
		}
		if period.first.IsZero() || found.first.Before(period.first) {
			period.first = found.first
		}
		if found.last.After(period.last) {
			period.last = found.last
		}
	}
	if !period.first.IsZero() && period.last.IsZero() {
		period.last = today
	}
	return period
}

// leadingDays reads the days at the start of s, and says how many words name them.
func (s sentence) leadingDays(today time.Time, language string) (days, int) {
	if week, length := s.leadingWeekOf(today, language); length > 0 {
		return week, length
	}
	const longestWording = 7
	var text strings.Builder
	for _, w := range s[:min(len(s), longestWording)] {
		if w.taken {
			break
		}
		text.WriteString(strings.ReplaceAll(w.key, " ", "_") + " ")
	}
	for _, rule := range timeRules() {
		if match := rule.pattern.FindStringSubmatch(text.String()); match != nil {
			if found := rule.days(match, today, language); !found.first.IsZero() && !found.last.Before(found.first) {
				return found, strings.Count(match[0], " ")
			}
		}
	}
	return days{}, 0
}

// leadingWeekOf reads "the week of" and a day.
func (s sentence) leadingWeekOf(today time.Time, language string) (days, int) {
	if !s.is(0, articles) || !s.is(1, vocabulary{"semana", "week"}) || !s.is(2, fromWords) {
		return days{}, 0
	}
	day, length := s[3:].leadingDays(today, language)
	if length == 0 || !day.first.Equal(day.last) {
		return days{}, 0
	}
	monday := latestWeekday(day.first, time.Monday)
	return days{monday, monday.AddDate(0, 0, 6)}, 3 + length
}

func oneDay(day time.Time) days { return days{day, day} }

func month(day time.Time) days {
	first := day.AddDate(0, 0, 1-day.Day())
	return days{first, first.AddDate(0, 1, -1)}
}

func latestWeekday(today time.Time, weekday time.Weekday) time.Time {
	return today.AddDate(0, 0, -int(today.Weekday()-weekday+7)%7)
}

func subtractPeriod(today time.Time, count, unit string) time.Time {
	n := max(number(count), 1)
	switch unit[0] {
	case 'h': // The whole days that the hours can reach into.
		return today.AddDate(0, 0, -(n+23)/24-1)
	case 's', 'w':
		return today.AddDate(0, 0, -7*n)
	case 'm':
		// From the 31st, AddDate alone would run over the end of a shorter month.
		then := month(month(today).first.AddDate(0, -n, 0))
		return then.first.AddDate(0, 0, min(today.Day(), then.last.Day())-1)
	}
	return today.AddDate(0, 0, -n)
}

// date returns no days for a date that does not exist. Without a year it is the latest such day.
func date(today time.Time, year string, month int, day string) days {
	if len(year) == 2 {
		year = "20" + year
	}
	found := time.Date(cmp.Or(number(year), today.Year()), time.Month(month), number(day), 0, 0, 0, 0, time.UTC)
	if year == "" && found.After(today) {
		found = found.AddDate(-1, 0, 0)
	}
	if found.Day() != number(day) || int(found.Month()) != month {
		return days{}
	}
	return oneDay(found)
}

// number reads digits or a number's name. Anything else is 0.
func number(text string) int {
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return indexInList(numberNames, text)%10 + 1
}

func indexInList(list, name string) int { return slices.Index(strings.Fields(list), name) }

func formatDay(day time.Time) string {
	if day.IsZero() {
		return ""
	}
	return day.Format(time.DateOnly)
}
