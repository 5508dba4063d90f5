// Package weblink finds the web addresses in a message.
package weblink

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength is the size in bytes of the longest address. Anything longer is just text.
const MaxLength = 4096

// These endings make an address of a bare name such as example.com. Those that
// are also words or file types (.es, .de, .md, .zip) count only before a path.
var bareEndings = []string{".com", ".org", ".net", ".edu", ".gov", ".io", ".ai", ".dev", ".app", ".info"}

// All yields each address in text with the offset at which it starts, exactly
// as it is written. As in WhatsApp, an address needs no http:// before it.
func All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			hostEnd := at + span(text[at:], isHostByte)
			if hostEnd == at {
				at++
				continue
			}
			start, end := address(text, at, hostEnd)
			if end > start && end-start <= MaxLength && !yield(start, text[start:end]) {
				return
			}
			at = max(end, hostEnd)
		}
	}
}

// List returns the distinct addresses in text, in order.
func List(text string) []string {
	var links []string
	seen := map[string]bool{}
	for _, link := range All(text) {
		if !seen[link] {
			seen[link] = true
			links = append(links, link)
		}
	}
	return links
}

// address returns the bounds of the address that the name text[at:hostEnd]
// begins, or an empty range.
func address(text string, at, hostEnd int) (start, end int) {
	name, rest := text[at:hostEnd], text[hostEnd:]
	if strings.HasPrefix(rest, "://") {
		for _, scheme := range []string{"https", "http"} {
			if start = hostEnd - len(scheme); start >= at && strings.EqualFold(text[start:hostEnd], scheme) {
				if end = start + addressLength(text[start:]); end > hostEnd+len("://") {
					return start, end
				}
			}
		}
		return at, at
	}
	if ellipsis := strings.LastIndex(strings.TrimRight(name, "."), ".."); ellipsis >= 0 {
		name = name[ellipsis:]
	}
	name = strings.TrimLeft(name, ".-")
	start = hostEnd - len(name)
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	inMailOrWord := before == '@' || strings.HasPrefix(rest, "@") || unicode.Is(unicode.Latin, before)
	host := strings.TrimRight(name, ".-")
	hasPath := host == name && strings.HasPrefix(rest, "/")
	switch {
	case inMailOrWord || !isHost(host, hasPath):
		return at, at
	case host == name && strings.IndexAny(rest[:min(len(rest), 1)], "/?#:") == 0:
		return start, start + addressLength(text[start:])
	}
	return start, start + len(host)
}

func isHost(host string, hasPath bool) bool {
	dot := strings.LastIndexByte(host, '.')
	if dot <= 0 {
		return false
	}
	host = strings.ToLower(host)
	if ending := host[dot+1:]; len(ending) < 2 || strings.ContainsAny(ending, "0123456789-") {
		return false
	}
	if hasPath || strings.HasPrefix(host, "www.") && dot > len("www.") {
		return true
	}
	for _, ending := range bareEndings {
		// A country may follow, as in example.com.mx.
		if strings.HasSuffix(host, ending) || len(host)-dot == len(".mx") && strings.HasSuffix(host[:dot], ending) {
			return true
		}
	}
	return false
}

// addressLength is the length of the address at the start of text, without the
// punctuation of the sentence around it.
func addressLength(text string) int {
	depth, inQuery, end := 0, false, len(text)
	for at, r := range text {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '?':
			inQuery = true
		}
		nextInList := !inQuery && strings.HasPrefix(text[at:], ",http")
		if depth < 0 || nextInList || !isAddressRune(r) {
			end = at
			break
		}
	}
	return len(strings.TrimRight(text[:end], ".,;:!?'*~(["))
}

func isAddressRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r > ' ' && r != 0x7F && !strings.ContainsRune("<>\"`", r)
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc)
}

func isHostByte(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '.' || b == '-'
}

func span(text string, while func(byte) bool) int {
	for i := range len(text) {
		if !while(text[i]) {
			return i
		}
	}
	return len(text)
}
