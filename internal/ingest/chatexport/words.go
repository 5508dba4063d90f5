package chatexport

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
)

//go:embed words.txt
var wordsFile string

// words are the lists of words.txt by name.
var words = sync.OnceValue(func() map[string][]string {
	lists := map[string][]string{}
	for line := range strings.Lines(wordsFile) {
		if name, list, found := strings.Cut(strings.TrimRight(line, "\r\n"), ": "); found && line[0] != '#' {
			lists[name] = append(lists[name], strings.Split(list, "|")...)
		}
	}
	return lists
})

// mentions reports whether text holds a word of the list.
func mentions(list, text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(words()[list], func(word string) bool { return strings.Contains(text, word) })
}

const (
	leftToRight = "\u200E"
	rightToLeft = "\u200F"
)

// isMark reports whether r only steers the direction of text.
func isMark(r rune) bool {
	return r == '\u200E' || r == '\u200F' || r == '\u061C' || r == '\uFEFF' || r >= '\u202A' && r <= '\u202E' || r >= '\u2066' && r <= '\u2069'
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isMark(r) }

// plain drops marks and the spaces around text, and makes its other spaces ordinary.
func plain(text string) string {
	if isASCII(text) {
		return strings.TrimSpace(text)
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case isMark(r):
			return -1
		case r == '\u00A0' || r == '\u202F':
			return ' '
		}
		return r
	}, text))
}

// maxPhrase is longer, in bytes, than any placeholder.
const maxPhrase = 160

// phraseOf is text as the lists have a whole sentence, or empty if it is too long for one.
func phraseOf(text string) string {
	if len(text) > maxPhrase {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(plain(text)), "."), "。")
}

// isPhrase reports whether text is a whole sentence of the list.
func isPhrase(list, text string) bool { return slices.Contains(words()[list], phraseOf(text)) }

// starIn returns the part of text for which the pattern's * stands, or nothing if text does not fit.
func starIn(pattern, text string) string {
	before, after, _ := strings.Cut(pattern, "*")
	if end := len(text) - len(after); end > len(before) && strings.EqualFold(text[:len(before)], before) && strings.EqualFold(text[end:], after) {
		return text[len(before):end]
	}
	return ""
}

func fitsAny(list, text string) bool {
	return slices.ContainsFunc(words()[list], func(pattern string) bool { return starIn(pattern, text) != "" })
}
