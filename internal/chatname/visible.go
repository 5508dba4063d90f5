package chatname

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Visible drops only what cannot be seen, so "Club ⚽" and "Club 🏀" stay two names.
func Visible(name string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, norm.NFC.String(name))), " ")
}
