package search

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Query is what someone typed: words in any order, and phrases in quotes.
type Query struct {
	terms []term
	// literal is the text of a query that has no word in it, such as ":)".
	literal string
	// Partial lets a word match the start of a longer one, or any part of a link.
	Partial bool
}

// A term is a word, a number or a phrase that a message must hold.
type term struct {
	typed  string
	tokens []token
	quoted bool
	// family is set for a word whose other forms match too.
	family *family
	// digits is set for a number, which matches however it is grouped.
	digits string
	// parts is the groups of a number that was typed with spaces. They may be separate numbers.
	parts []term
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
		if quoted := i%2 == 1 && i < len(parts)-1; !quoted {
			query.terms = append(query.terms, looseTerms(part)...)
		} else if phrase := strings.TrimSpace(part); len(tokenize(phrase)) > 0 {
			query.terms = append(query.terms, term{typed: phrase, tokens: tokenize(phrase), quoted: true})
		}
	}
	if len(query.terms) == 0 {
		query.literal = cmp.Or(strings.TrimSpace(strings.Join(parts, "")), strings.TrimSpace(text))
	}
	return query
}

var groupedDigits = regexp.MustCompile(`^[+(]*\d[\d\-./,() ]*$`)

// looseTerms reads the text outside quotes.
func looseTerms(text string) (terms []term) {
	for piece := range strings.FieldsSeq(text) {
		next := looseTerm(piece)
		if last := len(terms) - 1; last >= 0 && terms[last].digits != "" && next.digits != "" {
			joined := looseTerm(terms[last].typed + " " + piece)
			if joined.parts = terms[last].parts; joined.parts == nil {
				joined.parts = []term{terms[last]}
			}
			joined.parts = append(joined.parts, next)
			terms[last] = joined
		} else if len(next.tokens) > 0 {
			terms = append(terms, next)
		}
	}
	return terms
}

func looseTerm(typed string) term {
	t := term{typed: typed, tokens: tokenize(typed)}
	if groupedDigits.MatchString(typed) {
		t.digits = strings.Join(Words(typed), "")
	} else if len(t.tokens) == 1 && !t.hasSigns() {
		t.family = familyOf(t.tokens[0].text)
	}
	return t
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
	return !t.quoted && t.parts == nil && !t.tokens[len(t.tokens)-1].unspaced && len([]rune(t.typed)) >= minPartial
}

// matchesInLinks reports whether the term may match any part of a link.
func (t term) matchesInLinks(partial bool) bool {
	if len([]rune(t.typed)) < minPartial || strings.ContainsFunc(t.typed, unicode.IsSpace) {
		return false
	}
	return partial && !t.quoted || len(t.tokens) > 1 && strings.ContainsAny(t.typed, "./=_-")
}

// expression returns the term for FTS5. It holds only tokens, which have no
// ASCII punctuation, so typed text is never syntax.
func (t term) expression(db *database, partial bool) (string, error) {
	choices := []string{t.phrase(partial)}
	if t.parts != nil {
		all, err := expressions(db, t.parts, partial)
		if err != nil {
			return "", err
		}
		choices[0] = "(" + strings.Join(all, " AND ") + ")"
	}
	if t.digits != "" {
		choices = append(choices, numberKey(t.digits))
	}
	if t.isGroupedAmount() {
		choices = append(choices, t.digits)
	}
	if t.matchesInLinks(partial) {
		choices = append(choices, `"`+strings.Join(trigrams(t.typed), " ")+`"`)
	}
	if t.family != nil {
		// Forms are in lower case, and the operators of FTS5 are not.
		forms, err := db.forms(t.family)
		if err != nil {
			return "", err
		}
		choices = append(choices, forms...)
	}
	return "(" + strings.Join(choices, " OR ") + ")", nil
}

func expressions(db *database, terms []term, partial bool) (all []string, err error) {
	all = make([]string, len(terms))
	for i := 0; err == nil && i < len(terms); i++ {
		all[i], err = terms[i].expression(db, partial)
	}
	return all, err
}

// isGroupedAmount reports whether the term is like 1.500, which is also written 1500. 1.5 is not 15.
func (t term) isGroupedAmount() bool {
	return t.digits != "" && len(t.tokens) > 1 && !slices.ContainsFunc(t.tokens[1:], func(group token) bool { return len(group.text) != 3 })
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
