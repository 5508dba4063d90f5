package chatexport

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrDateOrder says that only the user can settle the order of day and month.
var ErrDateOrder = errors.New("nothing was imported; say which with --date-order dmy, mdy or ymd")

// candidate is a date order, and how well the whole file fits it.
type candidate struct {
	order    DateOrder
	calendar calendar
	// valid and invalid count the headers whose date does or does not exist.
	valid, invalid int
	firstInvalid   sample
	// backward counts the dates that come before their predecessor.
	backward         int
	earliest, latest int64

	// day is the current date as a day number, and exists says whether it is a real date.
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
	candidates []candidate
	first      sample
	korean     bool
	previous   [3]int
	// swappable holds while every date reads the same as dmy and as mdy.
	swappable bool
	// firstMoves and thirdMoves count changes of the first and the third number.
	firstMoves, thirdMoves int
}

func newOrderSurvey(first header, at sample) *orderSurvey {
	survey := &orderSurvey{first: at, korean: first.korean, swappable: true, previous: [3]int{-1}}
	for _, order := range []DateOrder{DMY, MDY, YMD} {
		if order.fits(first.layout) {
			survey.candidates = append(survey.candidates, candidate{order: order, calendar: calendarOf(first, order), earliest: 1 << 62})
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
		for i := range s.candidates {
			s.candidates[i].moveTo(h)
		}
	}
	for i := range s.candidates {
		c := &s.candidates[i]
		if c.exists {
			c.valid++
		} else if c.invalid++; c.invalid == 1 {
			c.firstInvalid = sampleOf(h, line, number)
		}
	}
}

func sampleOf(h *header, line []byte, number int) sample {
	return sample{number, plain(string(line[:h.length]))}
}

func (c *candidate) moveTo(h *header) {
	day, exists := c.calendar.dayNumber(h, c.order)
	if c.exists = exists; exists {
		if day < c.day {
			c.backward++
		}
		c.day, c.earliest, c.latest = day, min(c.earliest, day), max(c.latest, day)
	}
}

// plausible reports whether every date lies between WhatsApp's launch and now.
func (c candidate) plausible(now time.Time) bool {
	return time.Unix(c.earliest*secondsPerDay, 0).UTC().Year() >= FirstYear && c.latest <= now.Unix()/secondsPerDay+1
}

// fits reports whether every date exists in an order.
func (s *orderSurvey) fits(order DateOrder) bool {
	return slices.ContainsFunc(s.candidates, func(c candidate) bool { return c.order == order && c.invalid == 0 })
}

// choose picks the date order. It goes by dates that cannot exist, and never
// guesses between dmy and mdy: real exports are not always in time order.
func (s *orderSurvey) choose(given DateOrder, now time.Time) (candidate, error) {
	// The first entry is the phone's own, whatever was pasted further down.
	possible := slices.DeleteFunc(slices.Clone(s.candidates), func(c candidate) bool { return c.firstInvalid.line == s.first.line })
	if len(possible) == 0 {
		return candidate{}, fmt.Errorf("the first entry's date does not exist (%s)", s.first)
	}
	if given != "" {
		return s.confirm(given, possible)
	}
	if at := slices.IndexFunc(possible, func(c candidate) bool { return c.order == YMD }); at > 0 {
		possible = s.weighYearFirst(possible[:at], possible[at], now)
	}
	slices.SortStableFunc(possible, func(a, b candidate) int { return a.invalid - b.invalid })
	best := possible[0]
	if len(possible) == 1 || best.clearlyBetter(possible[1]) || s.swappable && !slices.ContainsFunc(possible, func(c candidate) bool { return c.order == YMD }) {
		return best, nil
	}
	if best.invalid > 0 {
		return candidate{}, fmt.Errorf("the dates disagree: %s is not %s, and %s is not %s; %w",
			best.firstInvalid, best.order, possible[1].firstInvalid, possible[1].order, ErrDateOrder)
	}
	return candidate{}, fmt.Errorf("every date can be read as %s and as %s (%s); %w", best.order, possible[1].order, s.first, ErrDateOrder)
}

// clearlyBetter allows for a few pasted lines in the other order.
func (c candidate) clearlyBetter(other candidate) bool { return other.invalid > 4*c.invalid }

// weighYearFirst decides whether 24/03/14 may start with the year. Phones seldom put a two-digit year first, so
// that order is kept only if there is evidence for it.
func (s *orderSurvey) weighYearFirst(others []candidate, yearFirst candidate, now time.Time) []candidate {
	othersFail := !slices.ContainsFunc(others, func(c candidate) bool { return c.plausible(now) && c.backward <= yearFirst.backward })
	switch {
	case s.korean:
		return []candidate{yearFirst}
	case !yearFirst.plausible(now) || yearFirst.invalid > 0 || s.thirdMoves < s.firstMoves:
		return others
	case othersFail && s.thirdMoves > s.firstMoves:
		return []candidate{yearFirst}
	case othersFail || s.thirdMoves > s.firstMoves:
		return append(others, yearFirst)
	}
	return others
}

func (s *orderSurvey) confirm(given DateOrder, possible []candidate) (candidate, error) {
	at := slices.IndexFunc(possible, func(c candidate) bool { return c.order == given })
	if at < 0 {
		return candidate{}, fmt.Errorf("--date-order %s does not fit %s; nothing was imported", given, s.first)
	}
	chosen := possible[at]
	if chosen.invalid > 0 && slices.ContainsFunc(possible, func(c candidate) bool { return c.order != YMD && c.invalid == 0 }) {
		return candidate{}, fmt.Errorf("--date-order %s does not fit %s; nothing was imported", given, chosen.firstInvalid)
	}
	return chosen, nil
}
