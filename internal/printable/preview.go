package printable

import (
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Preview keeps at most length code points and marks a cut with an ellipsis.
// It never cuts inside an emoji or between a letter and its accent.
func Preview(text string, length int) string {
	if len(text) <= length {
		return text
	}
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if length -= utf8.RuneCountInString(clusters.Str()); length < 0 {
			start, _ := clusters.Positions()
			return text[:start] + "…"
		}
	}
	return text
}
