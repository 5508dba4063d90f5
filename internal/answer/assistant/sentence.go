package assistant

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// A word is one word of a question, or a phrase in quotes.
type word struct {
	typed string
	// key is the word without case and accents. A quoted phrase has none, so no rule takes it.
	key string
	// taken marks a word that a rule has already explained.
	taken bool
	// nameLength is the number of words of the person's name that begins here.
	nameLength int
}

func (w word) isAnd() bool { return andWords.has(w.key) }

type sentence []word

var (
	wordPattern = regexp.MustCompile(`["“«][^"“”«»]+["”»]|[^\s"“”«»¿?¡!,]+(?:[?,!][^\s"“”«»¿?¡!,]*[=/\d][^\s"“”«»]*)*`)
	contraction = regexp.MustCompile(`(?i)['’](s|d|ve|re|ll|m)$`)
)

func split(question string) sentence {
	var words sentence
	for _, typed := range wordPattern.FindAllString(question, -1) {
		if strings.ContainsAny(typed, `"“«`) {
			words = append(words, word{typed: typed})
			continue
		}
		// The signs of C#, 50% and #viaje belong to the word.
		typed = contraction.ReplaceAllString(strings.TrimFunc(typed, func(r rune) bool { return unicode.IsPunct(r) && r != '#' && r != '%' }), "")
		if key := strings.ReplaceAll(chatname.Loose(typed), "’", "'"); key != "" && key != "|" {
			words = append(words, word{typed: typed, key: key})
		}
	}
	return words
}

// is reports whether there is a word at i that is still free and in the set.
func (s sentence) is(i int, set vocabulary) bool {
	return i >= 0 && i < len(s) && !s[i].taken && set.has(s[i].key)
}

// find returns the position of the first free word in the set, or -1.
func (s sentence) find(set vocabulary) int {
	for i := range s {
		if s.is(i, set) {
			return i
		}
	}
	return -1
}

func (s sentence) has(set vocabulary) bool { return s.find(set) >= 0 }

// skipBack returns the position of the last word before i that is not in the set, or -1.
func (s sentence) skipBack(i int, set vocabulary) int {
	for s.is(i-1, set) {
		i--
	}
	return i - 1
}

func (s sentence) keys() []string {
	keys := make([]string, len(s))
	for i, w := range s {
		keys[i] = w.key
	}
	return keys
}

func (s sentence) typed() string {
	typed := make([]string, len(s))
	for i, w := range s {
		typed[i] = w.typed
	}
	return strings.Join(typed, " ")
}

func (s sentence) take() {
	for i := range s {
		s[i].taken = true
	}
}

// isContent reports whether the word at i can be a name or a topic.
func (s sentence) isContent(i int) bool {
	return i >= 0 && i < len(s) && !s[i].taken && !isGrammar(s[i].key)
}

// content joins the words that can be a name or a topic.
func (s sentence) content() string {
	var typed []string
	for i := range s {
		if s.isContent(i) {
			typed = append(typed, s[i].typed)
		}
	}
	return strings.Join(typed, " ")
}

// run returns the words from start on that can be a name or a topic.
func (s sentence) run(start int) sentence {
	end := start
	for s.isContent(end) && !s.is(end, newsWords) {
		end++
	}
	return s[min(start, len(s)):min(end, len(s))]
}

func (s sentence) takeAll(set vocabulary) {
	for i := range s {
		s[i].taken = s[i].taken || s.is(i, set)
	}
}

func (s sentence) capitalised() bool {
	return len(s) > 0 && unicode.IsUpper([]rune(s[0].typed)[0])
}
