package chatexport

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrDateOrder says that only the user can settle the order of day and month.
var ErrDateOrder = errors.New("nothing was imported; say which with --date-order dmy, mdy or ymd")

// reading is how the whole file fares under one date order.
type reading struct {
	order    DateOrder
	calendar calendar
	// valid and invalid count the headers whose date does or does not exist.
	valid, invalid int
	firstInvalid   sample
	// backward counts the dates that come before their predecessor.
	backward         int
	earliest, latest int64

	day    int64
	exists bool
}

// sample is a header to show in a message.
type sample struct {
	line int
	text string
}

func (s sample) String() string { return fmt.Sprintf("line %d, %q", s.line, s.text) }

// orderSurvey gathers the evidence on a file's date order.
type orderSurvey struct {
	readings []reading
	first    sample
	korean   bool
	previous [3]int
	// swappable holds while every date reads the same as dmy and as mdy.
	swappable bool
	// firstMoves and thirdMoves count changes of the first and the third number.
	firstMoves, thirdMoves int
}

func newOrderSurvey(first header, at sample) *orderSurvey {
	survey := &orderSurvey{first: at, korean: first.korean, swappable: true, previous: [3]int{-1}}
	for _, order := range []DateOrder{DMY, MDY, YMD} {
		if order.fits(first.layout) {
			survey.readings = append(survey.readings, reading{order: order, calendar: calendarOf(first, order), earliest: 1 << 62})
		}
	}
	return survey
}

func (s *orderSurvey) add(h *header, line []byte, number int) {
	if h.date != s.previous {
		s.swappable = s.swappable && h.date[0] == h.date[1]
		if s.previous[0] >= 0 && h.date[0] != s.previous[0] {
			s.firstMoves++
		}
		if s.previous[0] >= 0 && h.date[2] != s.previous[2] {
			s.thirdMoves++
		}
		s.previous = h.date
		for i := range s.readings {
			s.readings[i].turnTo(h)
		}
	}
	for i := range s.readings {
		r := &s.readings[i]
		if r.exists {
			r.valid++
		} else if r.invalid++; r.invalid == 1 {
			r.firstInvalid = sampleOf(h, line, number)
		}
	}
}

func sampleOf(h *header, line []byte, number int) sample {
	return sample{number, plain(string(line[:h.length]))}
}

func (r *reading) turnTo(h *header) {
	day, exists := r.calendar.dayNumber(h, r.order)
	if r.exists = exists; exists {
		if day < r.day {
			r.backward++
		}
		r.day, r.earliest, r.latest = day, min(r.earliest, day), max(r.latest, day)
	}
}

// plausible reports whether every date lies between WhatsApp's launch and now.
func (r reading) plausible(now time.Time) bool {
	return time.Unix(r.earliest*secondsPerDay, 0).UTC().Year() >= FirstYear && r.latest <= now.Unix()/secondsPerDay+1
}

// settle chooses the reading. It goes by dates that cannot exist, and never
// guesses between dmy and mdy: real exports are not always in time order.
func (s *orderSurvey) settle(given DateOrder, now time.Time) (reading, error) {
	// The first entry is the phone's own, whatever was pasted further down.
	possible := slices.DeleteFunc(slices.Clone(s.readings), func(r reading) bool { return r.firstInvalid.line == s.first.line })
	if len(possible) == 0 {
		return reading{}, fmt.Errorf("the first entry's date does not exist (%s)", s.first)
	}
	if given != "" {
		return s.confirm(given, possible)
	}
	if at := slices.IndexFunc(possible, func(r reading) bool { return r.order == YMD }); at > 0 {
		possible = s.weighYearFirst(possible[:at], possible[at], now)
	}
	slices.SortStableFunc(possible, func(a, b reading) int { return a.invalid - b.invalid })
	best := possible[0]
	if len(possible) == 1 || best.outweighs(possible[1]) || s.swappable && !slices.ContainsFunc(possible, func(r reading) bool { return r.order == YMD }) {
		return best, nil
	}
	if best.invalid > 0 {
		return reading{}, fmt.Errorf("the dates disagree: %s is not %s, and %s is not %s; %w",
			best.firstInvalid, best.order, possible[1].firstInvalid, possible[1].order, ErrDateOrder)
	}
	return reading{}, fmt.Errorf("every date can be read as %s and as %s (%s); %w", best.order, possible[1].order, s.first, ErrDateOrder)
}

// outweighs allows for a few pasted lines in the other order.
func (r reading) outweighs(other reading) bool { return other.invalid > 4*r.invalid }

// weighYearFirst judges 24/03/14. Phones seldom put a two-digit year first, so
// that reading stays only with evidence for it.
func (s *orderSurvey) weighYearFirst(others []reading, yearFirst reading, now time.Time) []reading {
	othersFail := !slices.ContainsFunc(others, func(r reading) bool { return r.plausible(now) && r.backward <= yearFirst.backward })
	switch {
	case s.korean:
		return []reading{yearFirst}
	case !yearFirst.plausible(now) || yearFirst.invalid > 0 || s.thirdMoves < s.firstMoves:
		return others
	case othersFail && s.thirdMoves > s.firstMoves:
		return []reading{yearFirst}
	case othersFail || s.thirdMoves > s.firstMoves:
		return append(others, yearFirst)
	}
	return others
}

func (s *orderSurvey) confirm(given DateOrder, possible []reading) (reading, error) {
	at := slices.IndexFunc(possible, func(r reading) bool { return r.order == given })
	if at < 0 {
		return reading{}, fmt.Errorf("--date-order %s does not fit %s; nothing was imported", given, s.first)
	}
	chosen := possible[at]
	if chosen.invalid > 0 && slices.ContainsFunc(possible, func(r reading) bool { return r.order != YMD && r.invalid == 0 }) {
		return reading{}, fmt.Errorf("--date-order %s does not fit %s; nothing was imported", given, chosen.firstInvalid)
	}
	return chosen, nil
}
