package search

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
)

// Range is the bytes text[Start:End].
type Range struct{ Start, End int }

// Matches reports whether a message with these texts is a hit. It needs no index.
func (q Query) Matches(texts ...string) bool {
	if q.literal != "" {
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, q.literal) })
	}
	return holdAll(texts, q.terms, q.Partial)
}

func holdAll(texts []string, terms []term, partial bool) bool {
	for _, t := range terms {
		found := slices.ContainsFunc(texts, func(text string) bool { return len(t.places(text, tokenize(text), partial)) > 0 })
		if !found && (t.parts == nil || !holdAll(texts, t.parts, partial)) {
			return false
		}
	}
	return true
}

// looseInIndex returns the terms for which the index finds too much: it holds
// no signs, and only the end of a long number.
func (q Query) looseInIndex() []term {
	return slices.DeleteFunc(slices.Clone(q.terms), func(t term) bool { return len(t.digits) < phoneDigits && !t.hasSigns() })
}

// Highlights returns the parts of text that the query matches, in order and apart.
func (q Query) Highlights(text string) []Range {
	var found []Range
	if q.literal != "" {
		found = occurrences(text, q.literal, 0)
	}
	tokens := tokenize(text)
	for _, t := range q.terms {
		for _, part := range append([]term{t}, t.parts...) {
			found = append(found, part.places(text, tokens, q.Partial)...)
		}
	}
	return merge(found)
}

// places returns where text, whose tokens are given, holds the term.
func (t term) places(text string, tokens []token, partial bool) (found []Range) {
	for i := 0; i+len(t.tokens) <= len(tokens); i++ {
		if run := tokens[i : i+len(t.tokens)]; t.matches(run, partial) {
			if place, signed := t.withSigns(text, run); signed {
				found = append(found, place)
			}
		}
	}
	if t.isGroupedAmount() {
		found = append(found, looseTerm(t.digits).places(text, tokens, false)...)
	}
	if t.digits != "" {
		for n := range numbers(text, tokens) {
			if n.is(t.digits) {
				found = append(found, n.Range)
			}
		}
	}
	if t.matchesInLinks(partial) {
		for start, link := range weblink.All(text) {
			found = append(found, occurrences(link, t.typed, start)...)
		}
	}
	return found
}

func (t term) matches(run []token, partial bool) bool {
	last := len(run) - 1
	if !slices.EqualFunc(run[:last], t.tokens[:last], func(a, b token) bool { return a.text == b.text }) {
		return false
	}
	word := run[last].text
	return word == t.tokens[last].text || t.family != nil && t.family.has(word) ||
		partial && t.canWiden() && strings.HasPrefix(word, t.tokens[last].text)
}

// signs returns what was typed as a part of the term's word at i, as in C++, C#, 50%, #viaje and .NET.
func (t term) signs(i int) (before, after string) {
	start, rest := t.typed[:t.tokens[i].start], t.typed[t.tokens[i].end:]
	if lead := start[strings.LastIndex(start, " ")+1:]; lead == "#" || lead == "@" || lead == "." {
		before = lead
	}
	return before, rest[:len(rest)-len(strings.TrimLeft(rest, "+#%"))]
}

func (t term) hasSigns() bool {
	for i := range t.tokens {
		if before, after := t.signs(i); before+after != "" {
			return true
		}
	}
	return false
}

// withSigns returns the place of a run of words with the term's signs, if text has them there.
func (t term) withSigns(text string, run []token) (place Range, found bool) {
	for i, word := range run {
		before, after := t.signs(i)
		if after == "%" && strings.HasPrefix(text[word.end:], " %") {
			after = " %"
		}
		if !strings.HasSuffix(text[:word.start], before) || !strings.HasPrefix(text[word.end:], after) {
			return Range{}, false
		}
		if place.End = word.end + len(after); i == 0 {
			place.Start = word.start - len(before)
		}
	}
	return place, true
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
