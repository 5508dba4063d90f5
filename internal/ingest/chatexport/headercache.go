package chatexport

import "bytes"

// headerCache is scanHeader for successive lines. Most entries are from the same
// hour as the one before, and then only their minute and second are read.
type headerCache struct {
	last header
	// text is how last was written. It is empty if that cannot serve as a pattern.
	text []byte
}

func (r *headerCache) scan(line []byte) (header, bool) {
	if len(r.text) > 0 && len(line) >= len(r.text) && r.retime(line) && bytes.HasPrefix(line, r.text) {
		return r.last, true
	}
	h, isHeader := scanHeader(line)
	if isHeader {
		r.last, r.text = h, r.text[:0]
		// Without its closing space, a header's length depends on what follows.
		if line[h.length-1] == ' ' && sixtieth(line, h.minuteAt) == h.minute && (!h.layout.seconds || h.secondAt > 0 && sixtieth(line, h.secondAt) == h.second) {
			r.text = append(r.text, line[:h.length]...)
		}
	}
	return h, isHeader
}

// retime gives the pattern the line's minute and second, if it has them in the same place.
func (r *headerCache) retime(line []byte) bool {
	take := func(at uint8, into *int) bool {
		value := sixtieth(line, at)
		if value >= 0 {
			*into, r.text[at], r.text[at+1] = value, line[at], line[at+1]
		}
		return value >= 0
	}
	return take(r.last.minuteAt, &r.last.minute) && (!r.last.layout.seconds || take(r.last.secondAt, &r.last.second))
}

// sixtieth reads 00 to 59 in ASCII digits, or returns -1.
func sixtieth(line []byte, at uint8) int {
	digits := line[at:]
	if len(digits) < 2 || digits[0]-'0' > 5 || digits[1]-'0' > 9 {
		return -1
	}
	return int(digits[0]-'0')*10 + int(digits[1]-'0')
}
