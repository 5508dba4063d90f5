package lookup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
)

// Clip shortens text to about size bytes, and marks the cut.
func Clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	kept := strings.TrimRightFunc(text[:cutPoint(text, size)], unicode.IsSpace)
	return strings.TrimLeft(kept+" …", " ")
}

// cutPoint is the last good place to cut at or before size, which is inside text.
// It is never inside a link, because half a link leads somewhere else.
func cutPoint(text string, size int) int {
	const longestWord = 40
	for size > 0 && !utf8.RuneStart(text[size]) {
		size--
	}
	for start, link := range weblink.All(text[:min(len(text), size+weblink.MaxLength+1)]) {
		if start < size && size < start+len(link) {
			return start
		}
	}
	if space := strings.LastIndexAny(text[:size], " \n"); space >= 0 && size-space <= longestWord {
		return space + 1
	}
	return size
}

// Excerpt is about size bytes of text, around the first of some highlights.
func Excerpt(text string, highlights []search.Range, size int) string {
	if len(text) <= size || len(highlights) == 0 || highlights[0].End <= size*2/3 {
		return Clip(text, size)
	}
	start := cutPoint(text, max(highlights[0].Start-size/3, 0))
	if start == 0 {
		return Clip(text, size)
	}
	return "… " + Clip(text[start:], size)
}
