package weblink

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// candidates yields the bounds of each stretch of text that may hold an address. It knows what xurls
// cannot: where a sentence without spaces resumes, and which underscore closes italics. It also spares
// ordinary words the cost of the regular expression.
func candidates(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if !mayHoldAddress(text) {
			return
		}
		italic := false
		for at := 0; at < len(text); {
			r, size := utf8.DecodeRuneInString(text[at:])
			if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				italic = r == '_' && !strings.HasPrefix(text[at:], "_ ") || italic && r != '\n'
				at += size
				continue
			}
			start := at
			at += wordLength(text[at:])
			end := at
			if word := strings.TrimRight(text[start:end], ".,;:!?)*~"); italic && strings.HasSuffix(word, "_") {
				end, italic = start+len(word)-1, false
			}
			if mayHoldAddress(text[start:end]) && !yield(start, end) {
				return
			}
		}
	}
}

// mayHoldAddress looks for a scheme, or a dot with a letter after it.
func mayHoldAddress(text string) bool {
	for _, rest, found := strings.Cut(text, "."); found; _, rest, found = strings.Cut(rest, ".") {
		if next, _ := utf8.DecodeRuneInString(rest); unicode.IsLetter(next) {
			return true
		}
	}
	return strings.Contains(text, "://")
}

// wordLength is the length of the start of text that one address could span.
func wordLength(text string) int {
	var previous rune
	var inPath, inQuery, inTitle bool
	for at, r := range text {
		switch {
		case at == 0:
		case separates(r), r == ',' && !inQuery && hasWebScheme(text[at+1:]):
			return at
		case isUnspaced(previous) && r < utf8.RuneSelf && r != '.' && (!inPath || hasWebScheme(text[at:])):
			return at
		case isUnspaced(r) && previous < utf8.RuneSelf && !inTitle && !continuesAddress(previous, r):
			return at
		}
		inPath, inQuery = inPath || r == '/', inQuery || r == '?'
		// The title of a wiki's page mixes scripts freely, as in /wiki/2024年.
		inTitle = inTitle || r == '/' && strings.HasSuffix(text[:at], "/wiki")
		previous = r
	}
	return len(text)
}

// continuesAddress reports whether a Chinese, Japanese or Thai character after an ASCII one starts a
// part of the address. After a letter or a digit it resumes the sentence, and so does a Japanese particle.
func continuesAddress(previous, r rune) bool {
	return strings.ContainsRune("/.=#-_+(", previous) && !unicode.Is(unicode.Hiragana, r)
}

func isUnspaced(r rune) bool {
	return r >= 'ก' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

func separates(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == 0x7F || strings.ContainsRune("<>\"`", r)
	}
	isEmoji := r >= '⌀' && unicode.Is(unicode.So, r)
	return isEmoji || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control) || strings.ContainsRune("。、，；：！？（）「」『』【】《》«»“”…", r)
}
