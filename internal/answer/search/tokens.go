package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// A token is a folded unit of text, with the bytes that it came from.
type token struct {
	text       string
	start, end int
	// unspaced marks one character of a script that writes no spaces between words.
	unspaced bool
}

// tokenize splits text into words, emoji and characters of unspaced scripts.
// Everything else separates them.
func tokenize(text string) []token {
	tokens := make([]token, 0, len(text)/5+1)
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		switch {
		case isWordRune(r):
			end = skip(text, end, func(r rune) bool { return isWordRune(r) || isAttached(r) })
			if word := foldWord(text[at:end]); word != "" {
				tokens = append(tokens, token{text: word, start: at, end: end})
			}
		case isFlagLetter(r):
			if second, size := utf8.DecodeRuneInString(text[end:]); isFlagLetter(second) {
				end += size
			}
			tokens = append(tokens, token{text: text[at:end], start: at, end: end})
		case r < utf8.RuneSelf:
		case unicode.In(r, unicode.So, unicode.Sc):
			// Skin tones and joiners are left out, so that a plain emoji finds its variants.
			end = skip(text, end, func(r rune) bool { return isAttached(r) || isSkinTone(r) })
			tokens = append(tokens, token{text: string(r), start: at, end: end})
		case isUnspaced(r):
			end = skip(text, end, isVoicingOrVariant)
			if folded := strings.Map(dropDecoration, norm.NFKC.String(text[at:end])); folded != "" {
				tokens = append(tokens, token{text: folded, start: at, end: end, unspaced: true})
			}
		}
		at = end
	}
	return tokens
}

// Words returns the words of text as searching sees them: without case, accents or punctuation.
func Words(text string) []string {
	tokens := tokenize(text)
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = token.text
	}
	return words
}

func skip(text string, at int, while func(rune) bool) int {
	for offset, r := range text[at:] {
		if !while(r) {
			return at + offset
		}
	}
	return len(text)
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	}
	return (unicode.IsLetter(r) || unicode.IsNumber(r)) && !isUnspaced(r)
}

func isUnspaced(r rune) bool {
	const firstThai = 0x0E00
	if r < firstThai || unicode.IsPunct(r) {
		return false
	}
	// Korean has spaces, but joins its particles to the word before them.
	return r == 'ー' || r == 'ｰ' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// isAttached reports whether r belongs to the character before it.
func isAttached(r rune) bool {
	const zeroWidthSpace = '\u200B'
	return r >= utf8.RuneSelf && r != zeroWidthSpace && unicode.In(r, unicode.M, unicode.Cf)
}

// isVoicingOrVariant also covers the vowels and finals of decomposed Hangul.
func isVoicingOrVariant(r rune) bool {
	return r == '\u3099' || r == '\u309A' || r == '\uFF9E' || r == '\uFF9F' ||
		(r >= '\u1160' && r <= '\u11FF') || unicode.Is(unicode.Variation_Selector, r)
}

func isFlagLetter(r rune) bool { return r >= 0x1F1E6 && r <= 0x1F1FF }

func isSkinTone(r rune) bool { return r >= 0x1F3FB && r <= 0x1F3FF }

// Letters that people type plain, though Unicode gives them no accent to drop.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe")

func foldWord(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(word)
	}
	return plainLetters.Replace(strings.Map(dropDecoration, cases.Fold().String(norm.NFKD.String(word))))
}

// dropDecoration removes accents, the optional vowel signs of Arabic and Hebrew,
// invisible characters, and the punctuation that normalising can produce. The
// vowel signs of Indic scripts stay: they tell words apart.
func dropDecoration(r rune) rune {
	switch {
	case r >= 0x0300 && r <= 0x036F, r >= 0x0591 && r <= 0x05C7, r >= 0x064B && r <= 0x065F, r == 0x0670, r == 0x0640:
		return -1
	case unicode.In(r, unicode.Me, unicode.Variation_Selector), !unicode.In(r, unicode.L, unicode.N, unicode.M):
		return -1
	}
	return r
}

// indexTerm is what the index holds for tokens[i]. Unspaced text is held as
// overlapping pairs, which are far rarer than single characters.
func indexTerm(tokens []token, i int) string {
	if startsPair(tokens, i) {
		return tokens[i].text + tokens[i+1].text
	}
	return tokens[i].text
}

func startsPair(tokens []token, i int) bool {
	return i+1 < len(tokens) && tokens[i].unspaced && tokens[i+1].unspaced && tokens[i].end == tokens[i+1].start
}

// Marks start the terms that are not words. They are punctuation, which
// tokenize drops, so no message and no query can forge one.
const (
	folderMark  = "¶"
	senderMark  = "†"
	linkMark    = "‡"
	trigramMark = "§"
	typeMark    = "‰"
	numberMark  = "•"
)

// trigrams returns every three characters of a link, so that any part of it can be found.
func trigrams(link string) []string {
	runes := []rune(strings.Map(func(r rune) rune {
		const toFullWidth = 0xFEE0 // FTS5 would split a term at ASCII punctuation.
		if r < utf8.RuneSelf && !isWordRune(r) {
			return r + toFullWidth
		}
		return unicode.ToLower(r)
	}, link))
	var terms []string
	for i := 0; i+3 <= len(runes); i++ {
		terms = append(terms, trigramMark+string(runes[i:i+3]))
	}
	return terms
}
