package lookup

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
)

// These ratings say how well a name fits what was asked for. Only the best fits count.
const (
	noFit = iota
	fitsWordStarts
	fitsWords
	fitsFolded
	fitsExactly
	fitsID
)

const maxCandidates = 20

// nameRater rates names against wanted, without regard to case, accents, emoji or word order.
func nameRater(wanted string) func(name string) int {
	parts := nameWords(wanted)
	return func(name string) int {
		if name == wanted {
			return fitsExactly
		}
		words := nameWords(name)
		allIn := func(fits func(word, part string) bool) bool {
			return !slices.ContainsFunc(parts, func(part string) bool {
				return !slices.ContainsFunc(words, func(word string) bool { return fits(word, part) })
			})
		}
		switch {
		case len(parts) == 0:
			return noFit
		case slices.Equal(words, parts):
			return fitsFolded
		case allIn(func(word, part string) bool { return word == part }):
			return fitsWords
		case allIn(strings.HasPrefix):
			return fitsWordStarts
		}
		return noFit
	}
}

// nameWords leaves out emoji, unless a name has nothing else.
func nameWords(name string) []string {
	words := search.Words(name)
	if plain := slices.DeleteFunc(slices.Clone(words), isEmoji); len(plain) > 0 {
		return plain
	}
	return words
}

// bestRated returns the items with the highest rating, or none if nothing fits.
func bestRated[T any](items []T, rate func(T) int) []T {
	var found []T
	highest := noFit + 1
	for _, item := range items {
		rating := rate(item)
		if rating > highest {
			highest, found = rating, nil
		}
		if rating == highest {
			found = append(found, item)
		}
	}
	return found
}

func nearNamesHint(near []string) string {
	if len(near) == 0 {
		return ""
	}
	return " Near names: " + quoted(near) + "."
}

func quoted(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = fmt.Sprintf("%q", name)
	}
	return strings.Join(list, ", ")
}

func isEmoji(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.So, r) })
}
