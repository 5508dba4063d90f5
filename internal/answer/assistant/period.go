package assistant

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// A span is the time from start up to end, as the asker's clock shows it. It is
// kept in UTC, where every day has 24 hours. A zero end is open.
type span struct{ start, end time.Time }

const oneDay = 24 * time.Hour

func wallClock(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
}

// arguments returns the span as the tools take it, with both ends included.
func (s span) arguments() (first, last string) {
	format := func(edge, included time.Time) string {
		switch {
		case edge.IsZero():
			return ""
		case edge.Equal(edge.Truncate(oneDay)):
			return included.Format(time.DateOnly)
		}
		return included.Format("2006-01-02 15:04")
	}
	return format(s.start, s.start), format(s.end, s.end.Add(-time.Minute))
}

// A calendar is what the words of a period are read against.
type calendar struct {
	now, today time.Time
	language   string
}

func newCalendar(now time.Time, language string) calendar {
	return calendar{now, wallClock(now).Truncate(oneDay), language}
}

// A timeRule reads a wording. It returns the zero span for one that it does not understand.
type timeRule struct {
	pattern *regexp.Regexp
	read    func(match []string, c calendar) span
	// hours marks a rule for times of the day, which it gives as today's.
	hours bool
	// applies, if set, judges a match and the words after it.
	applies func(match []string, rest sentence) bool
}

// unlessCounting keeps a rule from "las 3 fotos".
func (r timeRule) unlessCounting() timeRule {
	r.applies = func(_ []string, rest sentence) bool { return !rest.isCountable(0) }
	return r
}

var timeNames = strings.NewReplacer(
	"WEEKDAY", strings.ReplaceAll(weekdayNames, " ", "|"),
	"MONTH", strings.ReplaceAll(monthNames, " ", "|"),
	"NUMBER", `\d{1,3}|una|uno|an?|quince|veinte|treinta|fifteen|twenty|thirty|(?:un )?par de|(?:a )?couple(?: of)?|`+strings.ReplaceAll(numberNames, " ", "|"),
	"UNIT", `dias?|days?|semanas?|weeks?|mes|meses|months?|anos?|years?`,
	"SHORT", `horas?|hours?|hrs?|hs?|minutos?|minutes?|mins?`,
	"CLOCK", `(\d\d?|una|`+strings.ReplaceAll(numberNames, " ", "|")+`)(?:[:.](\d\d)| y (media|cuarto))?(?: (?:hrs?|hs?|horas|o'clock))?`+
		`(?: (am|pm|a\.m|p\.m|(?:de la|in the|this|esta) (?:manana|madrugada|tarde|noche|morning|afternoon|evening)))?`)

func rule(pattern string, read func([]string, calendar) span) timeRule {
	return timeRule{pattern: regexp.MustCompile(`^(?:` + timeNames.Replace(pattern) + `) `), read: read}
}

var timeRules = sync.OnceValue(func() []timeRule { return slices.Concat(clockRules(), dayRules()) })

// A mention is one wording of a time, in the words s[from:to].
type mention struct {
	span
	from, to int
	hours    bool
	marker   marker
}

// A marker is a word that makes a time one end of the period.
type marker int

const (
	unmarked marker = iota
	since
	after
	until
	before
)

var (
	markerWords = [...]vocabulary{
		unmarked: {"durante entre", "during between"}, since: {"desde partir", "since"}, after: {"despues", "after"},
		until: {"hasta", "until till til"}, before: {"antes", "before"},
	}
	// looseTimeWords show that a period is meant, unless they are a topic, as in "when is the summer party".
	looseTimeWords = vocabulary{
		es: "h hs semana semanas mes meses ano anos dias horas minutos manana tarde noche madrugada mientras rato ratito momento recien ahorita finde quincena trimestre semestre " +
			"proxima proximo viene antepasada antepasado principios inicios mediados finales primera navidad navidades pascua verano invierno primavera otono vacaciones puente",
		en: "week weeks month months year years days hours minutes morning afternoon evening night tomorrow weekend fortnight quarter " +
			"next beginning while christmas easter thanksgiving summer winter spring autumn holidays vacation",
	}
	// timeMarkers are never a topic.
	timeMarkers = vocabulary{"desde hasta durante", "since until till during ago"}
	timeWords   = vocabulary{
		es: "hoy ayer anoche anteayer antier anteanoche mediodia pasada pasado anterior ultimo ultima ultimos ultimas semanal mensual " + spanishWeekdays + " " + spanishMonths,
		en: "today yesterday tonight noon last past earlier weekly monthly " + englishWeekdays + " " + englishMonths,
	}
)

// takePeriod finds the time that a question names, and takes its words. Several
// mentions give the run from the earliest to the latest. unclear is the words
// of a period that is not understood, which must never be replaced by another.
func (s sentence) takePeriod(c calendar) (period span, unclear string) {
	var found []mention
	for i := 0; i < len(s); i++ {
		next, length := s[i:].leadingTime(c)
		if length == 0 {
			continue
		}
		if next.start.IsZero() || !next.end.After(next.start) {
			return span{}, s[i : i+length].typed()
		}
		s[i : i+length].take()
		next.from, next.to, next.marker = i, i+length, s.takeMarker(i)
		found = append(found, next)
	}
	if len(found) > 0 {
		if period = s.join(found, c); !period.end.After(period.start) {
			return span{}, s[found[0].from:found[len(found)-1].to].typed()
		}
	}
	return period, s.looseTime()
}

// leadingTime reads the time at the start of s, and says how many words name it.
func (s sentence) leadingTime(c calendar) (mention, int) {
	if len(s) == 0 || s[0].nameLength > 0 {
		return mention{}, 0
	}
	if s.is(0, articles) && s.is(1, vocabulary{"semana", "week"}) && s.is(2, fromWords) {
		if day, length := s[3:].leadingTime(c); length > 0 && day.end.Sub(day.start) == oneDay {
			return mention{span: week(day.start)}, 3 + length
		}
	}
	const longestWording = 14
	var text strings.Builder
	for _, w := range s[:min(len(s), longestWording)] {
		if w.taken || w.key == "" {
			break
		}
		text.WriteString(w.key + " ")
	}
	for _, rule := range timeRules() {
		if match := rule.pattern.FindStringSubmatch(text.String()); match != nil {
			if length := s.wordsIn(len(match[0])); rule.applies == nil || rule.applies(match, s[length:]) {
				return mention{span: rule.read(match, c), hours: rule.hours}, length
			}
		}
	}
	return mention{}, 0
}

// wordsIn counts the leading words whose keys, each with a space, have this many bytes.
func (s sentence) wordsIn(size int) (count int) {
	for ; size > 0; count++ {
		size -= len(s[count].key) + 1
	}
	return count
}

// takeMarker takes the marker that stands before the word at i.
func (s sentence) takeMarker(i int) marker {
	i = s.skipBack(i, vocabulary{"el la los las este esta de del a", "the this of"})
	for found, words := range markerWords {
		if s.is(i, words) {
			s[i].taken = true
			return marker(found)
		}
	}
	return unmarked
}

// join spans all that was mentioned. It returns the zero span if that makes no sense.
func (s sentence) join(found []mention, c calendar) (period span) {
	open := false
	for i, m := range found {
		// limits is where an end that is not named lies.
		limits := span{end: c.today.Add(oneDay)}
		if m.hours {
			if m, limits = c.placeHours(m, found); m.start.IsZero() {
				return span{}
			}
		} else if slices.ContainsFunc(found, func(other mention) bool { return other.hours && dayFor(other, found).to == m.to }) {
			continue
		}
		if m.hours && m.end.Sub(m.start) == time.Hour && m.marker != unmarked {
			m.end = m.start // A time on the clock is a point.
		}
		// Asked on a Tuesday, "Monday to Friday" begins on the Monday before the last Friday.
		isEnd := m.marker == until || s.is(s.skipBack(m.from, articles), vocabulary{"a al", "to"})
		if isEnd && i > 0 && !m.hours && m.start.Before(period.start) && inList(weekdayNames, s[found[i-1].from].key) {
			period = span{period.start.AddDate(0, 0, -7), period.end.AddDate(0, 0, -7)}
		}
		switch m.marker {
		case since:
			m.end = limits.end
		case after:
			m.span = span{m.end, limits.end}
		case before:
			m.end = m.start
			fallthrough
		case until:
			m.start = cmp.Or(period.start, limits.start)
		case unmarked:
		}
		if period == (span{}) || m.start.Before(period.start) {
			period.start = m.start
		}
		if open || m.marker >= until || m.end.After(period.end) {
			period.end = m.end
		}
		open = m.marker == since || m.marker == after
	}
	return period
}

// placeHours moves a time of the day to the day that it is of.
func (c calendar) placeHours(m mention, found []mention) (placed mention, limits span) {
	on := dayFor(m, found)
	switch {
	case on.to == 0:
		on.span = day(c.today)
		// At nine in the morning, "since 11 pm" and "esta noche" are of the night before.
		if m.start.After(wallClock(c.now)) && (m.marker == since || m.end.After(on.end)) {
			on.start = on.start.Add(-oneDay)
		}
	case on.end.Sub(on.start) < oneDay: // "Anoche a las 11".
		for m.start.Sub(c.today) < on.start.Sub(on.start.Truncate(oneDay)) {
			m.span = span{m.start.Add(oneDay / 2), m.end.Add(oneDay / 2)}
		}
		on.start, m.marker = on.start.Truncate(oneDay), cmp.Or(m.marker, on.marker)
		if on.marker != unmarked {
			on.end = c.today.Add(oneDay)
		}
	case on.end.Sub(on.start) > oneDay:
		return mention{}, span{}
	case on.marker != unmarked:
		m.marker, on.end = on.marker, c.today.Add(oneDay)
	}
	shift := on.start.Sub(c.today)
	m.span = span{m.start.Add(shift), m.end.Add(shift)}
	if limits = on.span; m.marker >= until && on.marker != unmarked {
		limits.start = time.Time{}
	}
	return m, limits
}

// dayFor returns the nearest mention of a day, or the zero one. In "since yesterday until 10" the day is another.
func dayFor(hours mention, found []mention) (nearest mention) {
	distance := func(m mention) int { return max(m.from-hours.to, hours.from-m.to) }
	for _, m := range found {
		if !m.hours && (m.marker == unmarked || hours.marker == unmarked) && (nearest.to == 0 || distance(m) < distance(nearest)) {
			nearest = m
		}
	}
	return nearest
}

// looseTime returns the words from the first that speaks of a time that no rule has read.
func (s sentence) looseTime() string {
	isTopic := s.find(searchWords) >= 0 || s.find(whereWords) >= 0 && s.find(sayWords) < 0 && s.findKind() < 0 && s.find(joinWords) < 0 && s.find(leaveWords) < 0
	for i := range s {
		isTopic = isTopic || s.is(i, aboutWords)
		isEdge := s.is(i, markerWords[after]) || s.is(i, markerWords[before])
		if s.is(i, timeMarkers) || !isTopic && (s.is(i, looseTimeWords) || isEdge) {
			end := i + 1
			for s.isContent(end) || end < len(s) && end < i+3 && !s.is(end, inWords) {
				end++
			}
			if i > 0 && !s[i-1].taken && isNumber(s[i-1].key) {
				i--
			}
			return s[i:end].typed()
		}
	}
	return ""
}
