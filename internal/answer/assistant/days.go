package assistant

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	spanishWeekdays = "domingo lunes martes miercoles jueves viernes sabado"
	englishWeekdays = "sunday monday tuesday wednesday thursday friday saturday"
	spanishMonths   = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
	englishMonths   = "january february march april may june july august september october november december"
	weekdayNames    = spanishWeekdays + " " + englishWeekdays
	monthNames      = spanishMonths + " " + englishMonths
	numberNames     = "un dos tres cuatro cinco seis siete ocho nueve diez once doce one two three four five six seven eight nine ten eleven twelve"
)

// dayRules read whole days. Longer wordings stand before those that they begin with.
func dayRules() []timeRule {
	relative := func(pattern string, read func(today time.Time) span) timeRule {
		return rule(pattern, func(_ []string, c calendar) span { return read(c.today) })
	}
	night := func(daysAgo int) func(time.Time) span {
		return func(t time.Time) span {
			evening := t.AddDate(0, 0, -daysAgo).Add(18 * time.Hour)
			return span{evening, evening.Add(12 * time.Hour)}
		}
	}
	const year, ordinal, lastWeek = `(?: (?:del? |of )?(\d{4}))?`, `(?:st|nd|rd|th)?`, `(?:la )?semana (?:pasada|anterior)|(?:last|previous) week`
	return []timeRule{
		relative(`(?:la )?semana (?:santa|que viene)|otro dia|just now|other (?:day|night|week)|pasado manana|next (?:WEEKDAY)|(?:ultim[oa]s|estos|last few|past few) (?:UNIT|SHORT)|`+
			`(?:fin|final|end|start|middle) (?:del?|of)(?: the| last| this)? (?:mes|ano|MONTH|week|month|year)|(?:early|late|mid) (?:MONTH|last|this)`,
			func(time.Time) span { return span{} }),
		relative(`anteayer|antier|antes de ayer|day before yesterday`, func(t time.Time) span { return day(t.AddDate(0, 0, -2)) }),
		relative(`hoy|today|earlier today`, day),
		relative(`anoche|last night|yesterday night`, night(1)),
		relative(`anteanoche|antenoche`, night(2)),
		relative(`(?:del dia de )?ayer|yesterday`, func(t time.Time) span { return day(t.AddDate(0, 0, -1)) }),
		relative(`(?:fin de semana|finde) pasado|pasado (?:fin de semana|finde)|last weekend`, func(t time.Time) span {
			sunday := latestWeekday(t.AddDate(0, 0, -1), time.Sunday)
			return days(sunday.AddDate(0, 0, -1), sunday)
		}),
		relative(`fin de semana|finde|(?:over the )?weekend`, func(t time.Time) span {
			saturday := latestWeekday(t, time.Saturday)
			return days(saturday, saturday.AddDate(0, 0, 1))
		}),
		rule(`(WEEKDAY) (?:de |of )?(?:`+lastWeek+`)|(?:`+lastWeek+`) (?:el |on )?(WEEKDAY)`, func(m []string, c calendar) span {
			return day(latestWeekday(week(c.today).start.AddDate(0, 0, -1), weekday(m[1]+m[2])))
		}),
		rule(`(WEEKDAY) (?:de esta semana|(?:of )?this week)`, func(m []string, c calendar) span {
			return day(latestWeekday(week(c.today).end.AddDate(0, 0, -1), weekday(m[1])))
		}),
		relative(`(?:esta )?(?:`+lastWeek+`)|la pasada semana`, func(t time.Time) span { return week(t.AddDate(0, 0, -7)) }),
		relative(`(?:esta|la) semana|(?:this|the) week|semanal|weekly`, func(t time.Time) span { return days(week(t).start, t) }),
		relative(`(?:este |del |el )?mes (?:pasado|anterior)|(?:last|previous) month`, func(t time.Time) span { return month(t.AddDate(0, 0, -t.Day())) }),
		rule(`(?:(?:del |el )?mes de|(?:the )?month of) (MONTH)`+year, readMonth),
		relative(`(?:este|del|el) mes|(?:this|the) month|mensual|monthly`, func(t time.Time) span { return days(month(t).start, t) }),
		relative(`ano (?:pasado|anterior)|last year`, func(t time.Time) span { return wholeYear(t.Year() - 1) }),
		relative(`(?:este|del) ano|this year`, func(t time.Time) span { return days(wholeYear(t.Year()).start, t) }),
		rule(`(?:en|del?|in|from|durante|during) (20\d\d)`, func(m []string, _ calendar) span { return wholeYear(number(m[1])) }),
		rule(`(?:ultim[oa]s?|last|past) (?:(NUMBER) )?(UNIT)|(NUMBER) ultim[oa]s (UNIT)`, func(m []string, c calendar) span {
			return days(goBack(c.today, cmp.Or(m[1], m[3], "1"), m[2]+m[4]).AddDate(0, 0, 1), c.today)
		}),
		rule(`desde hace (NUMBER) (UNIT)|since (NUMBER) (UNIT) ago`, func(m []string, c calendar) span {
			return days(goBack(c.today, m[1]+m[3], m[2]+m[4]), c.today)
		}),
		rule(`hace (NUMBER) (dias?)|(NUMBER) (days?) ago`, func(m []string, c calendar) span { return day(goBack(c.today, m[1]+m[3], m[2]+m[4])) }),
		// "Hace dos semanas" can be a day, a week or all since.
		relative(`hace (?:(?:NUMBER|un[oa]s|vari[oa]s) )?(?:UNIT|SHORT|rato|ratito|poco|mucho|tiempo|nada)|\S+ (?:UNIT|SHORT|while|bit|moment) ago`,
			func(time.Time) span { return span{} }),
		rule(`(\d{4})-(\d\d)-(\d\d)`, func(m []string, c calendar) span { return c.date(m[1], number(m[2]), m[3]) }),
		rule(`(?:(?:WEEKDAY) )?(\d\d?)[/-](\d\d?)(?:[/-](\d{4}|\d\d))?`, func(m []string, c calendar) span {
			day, month := m[1], m[2]
			if number(month) > 12 || c.language == "en" && number(day) <= 12 {
				day, month = month, day
			}
			return c.date(m[3], number(month), day)
		}),
		rule(`(?:del|entre el) \d\d? (?:al|y el) \d\d?|\d\d? (?:al|to) \d\d? (?:de |of )?(?:MONTH)`+year+`|(?:MONTH) \d\d? (?:to|and) \d\d?`, readDayRange),
		rule(`(?:(?:WEEKDAY|el|del) )?(?:dia )?(\d\d?)`+ordinal+` (?:de |of )?(MONTH)`+year, func(m []string, c calendar) span { return c.date(m[3], monthNumber(m[2]), m[1]) }),
		rule(`(?:(?:WEEKDAY) )?(MONTH) (\d\d?)`+ordinal+year, func(m []string, c calendar) span { return c.date(m[3], monthNumber(m[1]), m[2]) }),
		rule(`(?:WEEKDAY|(?:del )?dia|el|del) (\d\d?)|(?:(?:WEEKDAY) )?(?:the )?(\d\d?)(?:st|nd|rd|th)`, func(m []string, c calendar) span { return c.dayOfMonth(m[1] + m[2]) }).unlessCounting(),
		rule(`(?:en|in|durante|during) (MONTH)`+year, readMonth),
		rule(`(`+strings.ReplaceAll(strings.Replace(monthNames, " may ", " ", 1), " ", "|")+`)`+year, readMonth),
		rule(`(?:del dia )?(last |pasado )?(WEEKDAY)( pasado)?`, func(m []string, c calendar) span {
			if m[1]+m[3] != "" {
				c.today = c.today.AddDate(0, 0, -1)
			}
			return day(latestWeekday(c.today, weekday(m[2])))
		}),
		relative(`(?:del|este) dia|of the day|earlier`, day),
	}
}

func readMonth(m []string, c calendar) span { return month(c.date(m[2], monthNumber(m[1]), "1").start) }

var digits = regexp.MustCompile(`\d+`)

// readDayRange reads two days of one month, with or without its name and year.
func readDayRange(m []string, c calendar) span {
	numbers := append(digits.FindAllString(m[0], -1), "")
	first := c.dayOfMonth(numbers[0])
	for name := range strings.FieldsSeq(m[0]) {
		if inList(monthNames, name) {
			first = c.date(numbers[2], monthNumber(name), numbers[0])
		}
	}
	return span{first.start, c.date(strconv.Itoa(first.start.Year()), int(first.start.Month()), numbers[1]).end}
}

func days(first, last time.Time) span { return span{first, last.Add(oneDay)} }

func day(start time.Time) span { return days(start, start) }

func week(day time.Time) span {
	monday := latestWeekday(day, time.Monday)
	return span{monday, monday.AddDate(0, 0, 7)}
}

func month(day time.Time) span {
	first := day.AddDate(0, 0, 1-day.Day())
	return span{first, first.AddDate(0, 1, 0)}
}

func wholeYear(year int) span {
	first := time.Date(year, time.January, 1, 0, 0, 0, 0, time.UTC)
	return span{first, first.AddDate(1, 0, 0)}
}

func latestWeekday(today time.Time, weekday time.Weekday) time.Time {
	return today.AddDate(0, 0, -int(today.Weekday()-weekday+7)%7)
}

// goBack returns the day that is some days, weeks, months or years before today.
func goBack(today time.Time, count, unit string) time.Time {
	n := number(count)
	switch unit[0] {
	case 's', 'w':
		return today.AddDate(0, 0, -7*n)
	case 'a', 'y':
		return today.AddDate(-n, 0, 0)
	case 'm':
		// From the 31st, AddDate alone would run over the end of a shorter month.
		then := month(month(today).start.AddDate(0, -n, 0))
		return then.start.AddDate(0, 0, min(today.Day(), then.end.Add(-oneDay).Day())-1)
	}
	return today.AddDate(0, 0, -n)
}

// date returns nothing for a date that does not exist. Without a year it is the latest such day.
func (c calendar) date(year string, month int, dayOfMonth string) span {
	if len(year) == 2 {
		year = "20" + year
	}
	found := time.Date(cmp.Or(number(year), c.today.Year()), time.Month(month), number(dayOfMonth), 0, 0, 0, 0, time.UTC)
	if year == "" && found.After(c.today) {
		found = found.AddDate(-1, 0, 0)
	}
	if found.Day() != number(dayOfMonth) || int(found.Month()) != month {
		return span{}
	}
	return day(found)
}

// dayOfMonth returns that day of this month or, if it is still to come, of the last.
func (c calendar) dayOfMonth(text string) span {
	within := c.today
	if number(text) > within.Day() {
		within = within.AddDate(0, 0, -within.Day())
	}
	return c.date(strconv.Itoa(within.Year()), int(within.Month()), text)
}

// number reads digits or a NUMBER. Nothing is 0.
func number(text string) int {
	if n, err := strconv.Atoi(text); err == nil || text == "" {
		return n
	}
	if i := indexInList("quince veinte treinta fifteen twenty thirty", text); i >= 0 {
		return []int{15, 20, 30}[i%3]
	}
	if strings.Contains(text, "par") || strings.Contains(text, "couple") {
		return 2
	}
	return max(indexInList(numberNames, text), 0)%12 + 1
}

func weekday(name string) time.Weekday { return time.Weekday(indexInList(weekdayNames, name) % 7) }

func monthNumber(name string) int { return indexInList(monthNames, name)%12 + 1 }

func indexInList(list, name string) int { return slices.Index(strings.Fields(list), name) }
