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

// phrases is a set of whole sentences, looked up for nearly every message.
type phrases struct {
	set map[string]bool
	// endings has the last two bytes of each, to turn most text away at once.
	endings map[[2]byte]bool
}

func phrasesOf(list string) func() phrases {
	return sync.OnceValue(func() phrases {
		made := phrases{map[string]bool{}, map[[2]byte]bool{}}
		for _, phrase := range words()[list] {
			made.set[phrase], made.endings[[2]byte([]byte(phrase[len(phrase)-2:]))] = true, true
		}
		return made
	})
}

var deletedPhrases, unmarkedPhrases = phrasesOf("deleted"), phrasesOf("unmarked")

func (p phrases) has(text string) bool {
	text = strings.TrimSuffix(strings.TrimSuffix(text, "."), "。")
	n := len(text)
	return n >= 2 && n <= maxPhrase && p.endings[[2]byte{text[n-2], text[n-1]}] && p.set[strings.ToLower(plain(text))]
}
