package chatexport

import (
	"time"
)

// calendar is how a phone counts years. WhatsApp dates from 2009, so the year
// of an export's first entry tells them apart.
type calendar struct {
	addYears       int
	persian, hijri bool
}

// FirstYear is the year of WhatsApp's launch.
const FirstYear = 2009

func calendarOf(first header, order DateOrder) calendar {
	switch year, _, _ := order.split(first.date); {
	case first.eraStart != 0:
		return calendar{}
	case year < 52:
		return calendar{addYears: 2000}
	case year < 100: // Buddhist, in two digits.
		return calendar{addYears: 2500 - 543}
	case year < 200: // Republic of China.
		return calendar{addYears: 1911}
	case year > 1380 && year < 1430:
		return calendar{persian: true}
	case year >= 1430 && year < 1500:
		return calendar{hijri: true}
	case year > 2500:
		return calendar{addYears: -543}
	}
	return calendar{}
}

const secondsPerDay = 24 * 60 * 60

// dayNumber counts the days from 1970 to the header's date, if that date exists.
func (c calendar) dayNumber(h *header, order DateOrder) (int64, bool) {
	year, month, day := order.split(h.date)
	if month < 1 || month > 12 || day < 1 || day > 31 {
		return 0, false
	}
	if c.persian {
		return persianDayNumber(year, month, day), year > 1380 && year < 1500 && (month <= 6 || day <= 30)
	}
	year += c.addYears + h.eraStart
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	// A phone whose clock was reset dates its messages in 1970.
	return date.Unix() / secondsPerDay, date.Day() == day && (c.hijri || year >= 1970 && year < 2400)
}

// persianDayNumber follows the 33-year cycle of leap years.
func persianDayNumber(year, month, day int) int64 {
	yearStart := func(year int) int { return 365*year + (8*year+21)/33 }
	const newYear1403 = 19802 // 2024-03-20
	return int64(newYear1403 + yearStart(year) - yearStart(1403) + 30*(month-1) + min(month-1, 6) + day - 1)
}
