package search

import (
	"iter"
	"strings"
)

// A number is digits that may be written in groups: 600 11 22 33, or 1.500.
type number struct {
	digits string
	Range
	// whole is false when more groups stand before it.
	whole bool
}

const (
	// A number with phoneDigits or more is found however it is spaced. Its key is that many last digits.
	phoneDigits = 7
	mostDigits  = 34
)

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// numbers yields every way to read neighbouring groups of digits as one number,
// since nothing says where "600 11 22 33 10 euros" ends.
func numbers(text string, tokens []token) iter.Seq[number] {
	joins := func(i int) bool {
		if i == 0 || !isDigits(tokens[i-1].text) {
			return false
		}
		const longestGap = 6
		gap := text[tokens[i-1].end:tokens[i].start]
		return len(gap) <= longestGap && strings.Trim(gap, " -./,()\u00A0\u202F\u2011\u2013") == ""
	}
	return func(yield func(number) bool) {
		for first := range tokens {
			digits, thousands := "", len(tokens[first].text) <= 3
			for last := first; last < len(tokens) && len(digits) < mostDigits && isDigits(tokens[last].text) && (last == first || joins(last)); last++ {
				digits += tokens[last].text
				thousands = thousands && (last == first || len(tokens[last].text) == 3)
				found := number{digits, Range{tokens[first].start, tokens[last].end}, !joins(first)}
				if (len(digits) >= phoneDigits || thousands && last > first && found.whole) && !yield(found) {
					return
				}
			}
		}
	}
}

func numberKey(digits string) string { return numberMark + digits[max(len(digits)-phoneDigits, 0):] }

// is reports whether n is the wanted number, with or without a country code.
func (n number) is(wanted string) bool {
	return n.digits == wanted || SamePhone(n.digits, wanted) && (n.whole || len(n.digits) > len(wanted))
}

// SamePhone reports whether two runs of digits are one telephone number, of which one may lack its country code.
func SamePhone(a, b string) bool {
	const shortestNational, longestCode = 8, 3
	if a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0"); len(a) < len(b) {
		a, b = b, a
	}
	return a == b && len(a) >= phoneDigits || len(b) >= shortestNational && len(a)-len(b) <= longestCode && strings.HasSuffix(a, b)
}
