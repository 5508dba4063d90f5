package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
)

// Query is what someone typed: words in any order, and phrases in quotes.
type Query struct {
	terms []term
	// literal is the text of a query that has no word in it, such as ":)".
	literal string
	// Partial lets a word match the start of a longer one, or any part of a link.
	Partial bool
}

// A term is a word or a phrase that a message must hold.
type term struct {
	typed  string
	tokens []token
	quoted bool
}

// ParseQuery reads text. Every text is a query: only quotes have a meaning.
func ParseQuery(text string) Query {
	var query Query
	const quotes = `"“”„«»「」`
	straight := strings.Map(func(r rune) rune {
		if strings.ContainsRune(quotes, r) {
			return '"'
		}
		return r
	}, text)
	parts := strings.Split(straight, `"`)
	for i, part := range parts {
		quoted := i%2 == 1 && i < len(parts)-1
		pieces := []string{strings.TrimSpace(part)}
		if !quoted {
			pieces = strings.Fields(part)
		}
		for _, piece := range pieces {
			if tokens := tokenize(piece); len(tokens) > 0 {
				query.terms = append(query.terms, term{typed: piece, tokens: tokens, quoted: quoted})
			}
		}
	}
	if len(query.terms) == 0 {
		query.literal = cmp.Or(strings.TrimSpace(strings.Join(parts, "")), strings.TrimSpace(text))
	}
	return query
}

// Empty reports whether the query matches every message.
func (q Query) Empty() bool { return len(q.terms) == 0 && q.literal == "" }

// CanWiden reports whether Partial could find more.
func (q Query) CanWiden() bool {
	return !q.Partial && slices.ContainsFunc(q.terms, term.canWiden)
}

// minPartial keeps a letter or two from matching half of the archive.
const minPartial = 3

func (t term) canWiden() bool {
	return !t.quoted && !t.tokens[len(t.tokens)-1].unspaced && len([]rune(t.typed)) >= minPartial
}

// matchesInLinks reports whether the term may match any part of a link.
func (t term) matchesInLinks(partial bool) bool {
	if len([]rune(t.typed)) < minPartial || strings.ContainsFunc(t.typed, unicode.IsSpace) {
		return false
	}
	return partial && !t.quoted || len(t.tokens) > 1 && strings.ContainsAny(t.typed, "./=_-")
}

// expressions returns one FTS5 expression for each term. They hold only
// tokens, which have no ASCII punctuation, so typed text is never syntax.
func (q Query) expressions() []string {
	expressions := make([]string, len(q.terms))
	for i, t := range q.terms {
		expressions[i] = t.phrase(q.Partial)
		if t.matchesInLinks(q.Partial) {
			expressions[i] = `(` + expressions[i] + ` OR "` + strings.Join(trigrams(t.typed), " ") + `")`
		}
	}
	return expressions
}

func (t term) phrase(partial bool) string {
	words := make([]string, len(t.tokens))
	for i := range t.tokens {
		words[i] = indexTerm(t.tokens, i)
	}
	last := len(words) - 1
	switch {
	case last > 0 && startsPair(t.tokens, last-1):
		// The last pair holds the last character, and the message's run may go on.
		return `"` + strings.Join(words[:last], " ") + `"`
	case t.tokens[last].unspaced, partial && t.canWiden():
		return `"` + strings.Join(words, " ") + `"*`
	}
	return `"` + strings.Join(words, " ") + `"`
}

// Range is the bytes text[Start:End].
type Range struct{ Start, End int }

// Highlights returns the parts of text that the query matches, in order and apart.
func (q Query) Highlights(text string) []Range {
	var found []Range
	if q.literal != "" {
		found = occurrences(text, q.literal, 0)
	}
	tokens := tokenize(text)
	for _, t := range q.terms {
		for i := 0; i+len(t.tokens) <= len(tokens); i++ {
			if run := tokens[i : i+len(t.tokens)]; t.matches(run, q.Partial) {
				found = append(found, Range{run[0].start, run[len(run)-1].end})
			}
		}
		if t.matchesInLinks(q.Partial) {
			for start, link := range weblink.All(text) {
				found = append(found, occurrences(link, t.typed, start)...)
			}
		}
	}
	return merge(found)
}

func (t term) matches(run []token, partial bool) bool {
	last := len(run) - 1
	if !slices.EqualFunc(run[:last], t.tokens[:last], func(a, b token) bool { return a.text == b.text }) {
		return false
	}
	return run[last].text == t.tokens[last].text ||
		partial && t.canWiden() && strings.HasPrefix(run[last].text, t.tokens[last].text)
}

func occurrences(text, part string, offset int) []Range {
	var found []Range
	for at := range text {
		if end := at + len(part); end <= len(text) && strings.EqualFold(text[at:end], part) {
			found = append(found, Range{offset + at, offset + end})
		}
	}
	return found
}

func merge(ranges []Range) []Range {
	slices.SortFunc(ranges, func(a, b Range) int { return a.Start - b.Start })
	var merged []Range
	for _, next := range ranges {
		if last := len(merged) - 1; last >= 0 && next.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, next.End)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}
