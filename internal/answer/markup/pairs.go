package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

var pairStyles = map[byte]Style{'*': Bold, '_': Italic, '~': Struck, '`': Code}

// findPairs finds, within a line, the text between two of the same mark. Of two pairs that cross, the first wins.
func (p *parser) findPairs(start, end int, marks string) {
	// A mark with no partner is not tried again, so a line of thousands of them is read once.
	for at, hopeful := start, marks; at < end; at++ {
		offset := strings.IndexAny(p.text[at:end], hopeful)
		if offset < 0 {
			return
		}
		if at += offset; !opens(p.text[:at], p.text[at:end]) {
			continue
		}
		mark, closing := p.text[at:at+1], at+2
		for closing < end && (p.text[closing] != mark[0] || !closes(p.text[:closing], p.text[closing+1:])) {
			closing++
		}
		if closing >= end {
			hopeful = strings.Replace(hopeful, mark, "", 1)
			continue
		}
		p.findPairs(at+1, closing, strings.Replace(marks, mark, "", 1))
		p.add(pairStyles[mark[0]], at+1, closing, 1)
		at = closing
	}
}

// opens reports whether the mark at the start of rest stands at the start of a word.
func opens(before, rest string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(rest[1:])
	return !isInWord(previous) && !unicode.IsSpace(next) && !isKeycap(rest[1:]) && !strings.HasPrefix(rest, "``")
}

func closes(before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return !unicode.IsSpace(previous) && !isInWord(next)
}

func isInWord(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.M) }

// isKeycap reports whether what follows an asterisk makes an emoji of it.
func isKeycap(after string) bool {
	return strings.HasPrefix(strings.TrimPrefix(after, "\uFE0F"), "\u20E3")
}
