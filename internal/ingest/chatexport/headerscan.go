package chatexport

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// maxHeader is far above the longest header, in Thai digits with marks.
const maxHeader = 160

// headerScanner gathers a header's numbers, and the signs and words around them.
type headerScanner struct {
	header
	numbers, digits [6]int
	// signs has the first sign after each number.
	signs  [6]byte
	count  int
	period timeWord
	// eraAt and monthAt are positions in numbers, from 1.
	eraAt, monthAt int
	word           [40]byte
	wordLength     int
	// afterSeconds is where the sender starts if no sign ends the header.
	afterSeconds int
}

// scanHeader reads the start of a line in any layout.
func scanHeader(line []byte) (header, bool) {
	var s headerScanner
	h, ok := s.scan(line)
	if ok || s.afterSeconds == 0 {
		return h, ok
	}
	// Some old exports have only a space between the time and the sender.
	h, ok = new(headerScanner).scan(append(line[:s.afterSeconds:s.afterSeconds], '-'))
	h.layout.end, h.length = ' ', s.afterSeconds
	return h, ok
}

// resemblesHeader reports whether a line that is no header starts with a date in a
// layout, and goes on like an entry. It may be damaged, or have an unknown word in its time.
func resemblesHeader(line []byte, like layout) bool {
	var s headerScanner
	s.scan(line)
	return s.count >= 3 && s.signs[0] == like.dateSign && s.signs[1] == like.dateSign &&
		bytes.Contains(line, []byte{like.end, ' '}) && bytes.Contains(line, []byte(": "))
}

func (s *headerScanner) scan(line []byte) (header, bool) {
	bracket, inNumber := false, false
	for i := 0; i < len(line) && i < maxHeader; {
		r, size := rune(line[i]), 1
		if r >= utf8.RuneSelf {
			if r, size = utf8.DecodeRune(line[i:]); isMark(r) {
				s.marked = s.marked || s.count == 0 && !bracket && r != '\uFEFF'
				i += size
				continue
			}
			r = toASCII(r)
		}
		i += size
		if r >= '0' && r <= '9' {
			if !inNumber && (!s.endWord(true) || !s.startNumber()) || s.digits[s.count-1] == 4 {
				return header{}, false
			}
			inNumber = true
			s.numbers[s.count-1] = s.numbers[s.count-1]*10 + int(r-'0')
			s.digits[s.count-1]++
			continue
		}
		inNumber = false
		switch {
		case r == '[' && !bracket && s.count == 0 && s.wordLength == 0:
			bracket = true
		case s.count >= 5 && (bracket && r == ']' || !bracket && (r == '-' || r == ':') && (i == len(line) || spaceAt(line, i) > 0)):
			if r == ':' && s.afterSeconds > 0 && s.wordLength > 0 && !s.endsInDayPeriod() {
				return header{}, false // The word is a sender's name.
			}
			s.layout.end = byte(r)
			s.length = i + spaceAt(line, i)
			ok := s.endWord(false) && s.interpret()
			return s.header, ok
		case !s.addOther(r):
			return header{}, false
		case r == ' ' && !bracket && s.count == len(s.numbers) && (s.wordLength == 0 || s.endsInDayPeriod()):
			s.afterSeconds = i
		}
	}
	return header{}, false
}

func (s *headerScanner) endsInDayPeriod() bool {
	meaning := meaningOf(s.word[:s.wordLength])
	return meaning >= beforeNoon && meaning <= night
}

// spaceAt is the length of the space at a position, or 0. Text that has been
// through a mail or a web page may have no-break spaces.
func spaceAt[T string | []byte](text T, i int) int {
	switch {
	case i < len(text) && text[i] == ' ':
		return 1
	case i+1 < len(text) && string(text[i:i+2]) == "\u00A0":
		return 2
	}
	return 0
}

// digitZeros are the zeros of the scripts in which phones write dates.
var digitZeros = [...]rune{0x0660, 0x06F0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6, 0x0C66, 0x0CE6, 0x0D66, 0x0E50, 0x0ED0, 0x1040, 0x17E0, 0xFF10}

// toASCII maps digits and signs to ASCII.
func toASCII(r rune) rune {
	switch r {
	case '\u00A0', '\u202F', '\u2009':
		return ' '
	case '،', '，', '、':
		return ','
	case '–':
		return '-'
	}
	for _, zero := range digitZeros {
		if r >= zero && r <= zero+9 {
			return '0' + r - zero
		}
	}
	return r
}

func (s *headerScanner) startNumber() bool {
	s.count++
	return s.count <= len(s.numbers)
}

// addOther takes a character that is not a digit, and reports whether a header may have it.
func (s *headerScanner) addOther(r rune) bool {
	switch r {
	case ' ':
		return s.count > 0 || s.wordLength > 0
	case '.', '/', '-', ':', ',':
		if s.wordLength > 0 && r == '.' { // As in "p. m."
			return true
		}
		if !s.endWord(false) || s.count == 0 {
			return false
		}
		s.layout.comma = s.layout.comma || r == ','
		if s.signs[s.count-1] == 0 {
			s.signs[s.count-1] = byte(r)
		}
		return true
	}
	if !unicode.IsLetter(r) && !unicode.IsMark(r) && r != '״' || s.wordLength+utf8.UTFMax > len(s.word) {
		return false
	}
	s.wordLength += utf8.EncodeRune(s.word[s.wordLength:], unicode.ToLower(r))
	return true
}

// endWord interprets the letters gathered so far, and reports whether a header may have them.
func (s *headerScanner) endWord(beforeNumber bool) bool {
	if s.wordLength == 0 {
		return true
	}
	word := s.word[:s.wordLength]
	s.wordLength = 0
	switch meaning := meaningOf(word); {
	case meaning >= january:
		if s.monthAt != 0 || !s.startNumber() {
			return false
		}
		s.monthAt, s.numbers[s.count-1] = s.count, int(meaning-january)+1
	case meaning == reiwa || meaning == heisei:
		if beforeNumber && (s.count == 0 || s.count == 2 && s.signs[1] != 0) { // Elsewhere "h" is the hour.
			s.eraAt, s.eraStart = s.count+1, 2018
			if meaning == heisei {
				s.eraStart = 1988
			}
		}
	case meaning == unknownWord:
		return false
	case meaning != filler:
		first, _ := utf8.DecodeRune(word)
		s.period, s.korean = meaning, first >= '가' && first <= '힣'
	}
	return true
}

// interpret turns the numbers into a date and a time, and reports whether they can be one.
func (s *headerScanner) interpret() bool {
	date, clock := 0, 3
	if s.layout.timeFirst = s.signs[0] == ':'; s.layout.timeFirst {
		date, clock = s.count-3, 0
	}
	s.layout.seconds, s.layout.dayPeriod = s.count == 6, s.period != unknownWord
	s.layout.dateSign, s.layout.timeSign = s.signs[date], s.signs[clock]
	if s.digits[date+1] == 4 && s.monthAt == 0 { // A year in the middle goes to the end.
		s.numbers[date+1], s.numbers[date+2] = s.numbers[date+2], s.numbers[date+1]
		s.digits[date+1], s.digits[date+2] = s.digits[date+2], s.digits[date+1]
	}
	for i := range s.date {
		s.date[i] = s.numbers[date+i]
		if s.digits[date+i] == 1 && s.eraAt != date+i+1 {
			s.unpadded |= 1 << i
		} else if s.digits[date+i] == 2 && s.date[i] < 10 {
			s.padded |= 1 << i
		}
		if s.monthAt == date+i+1 {
			s.layout.monthAt = int8(i + 1)
		}
		if s.digits[date+i] > 2 || s.eraAt == date+i+1 {
			if s.layout.yearAt != 0 || i == 1 {
				return false
			}
			s.layout.yearAt = int8(i + 1)
		}
	}
	s.hour, s.minute = s.numbers[clock], s.numbers[clock+1]
	if s.layout.seconds {
		s.second = s.numbers[clock+2]
	}
	if s.hour > 24 || s.minute > 59 || s.second > 59 || s.digits[clock+1] != 2 || s.layout.dateSign == ':' {
		return false
	}
	s.hour = hourOfDay(s.hour, s.period)
	return true
}
