// Package weblink finds the web addresses in a message.
package weblink

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/xurls/v2"
)

// MaxLength is the size in bytes of the longest address. Anything longer is just text.
const MaxLength = 4096

// fileTypes are top-level domains that mostly end a file's name. They make an address only with www. or a path.
var fileTypes = []string{"java", "md", "mov", "py", "sh", "zip"}

// WhatsApp and browsers accept these characters in a path, and xurls does not. Each is replaced by one byte, so offsets hold.
var tolerated = strings.NewReplacer("|", ";", "^", ";", `\`, ";")

// All yields each address in text with the offset at which it starts, exactly
// as it is written. As in WhatsApp, an address needs no http:// before it.
func All(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for from, to := range candidates(text) {
			for _, match := range find(text[from:to]) {
				start := from + match[0]
				link := strings.TrimRight(text[start:from+match[1]], "~")
				if len(link) <= MaxLength && isWebAddress(link, text[:start]) && !yield(start, link) {
					return
				}
			}
		}
	}
}

// find returns the bounds of the addresses of any kind in a word. Most are a whole word with nothing
// doubtful in it, and matching those too would add seconds to the indexing of a large archive.
func find(word string) [][]int {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:?=&%#+"
	if link := strings.TrimRight(word, ".,;:!?"); hasWebScheme(link) && !strings.HasSuffix(link, "//") && strings.Trim(link, plain) == "" {
		return [][]int{{0, len(link)}}
	}
	return xurls.Relaxed().FindAllStringIndex(tolerated.Replace(word), -1)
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

func hasWebScheme(text string) bool {
	scheme, _, found := strings.Cut(text[:min(len(text), len("https://"))], "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// isWebAddress sorts out the rest of what xurls finds: other schemes, mail, IP addresses and parts of paths.
func isWebAddress(link, before string) bool {
	if hasWebScheme(link) {
		return true
	}
	origin := link
	if end := strings.IndexAny(link, "/?#"); end >= 0 {
		origin = link[:end]
	}
	host, _, _ := strings.Cut(origin, ":")
	dot := strings.LastIndexByte(host, '.')
	if dot < 0 || strings.Contains(origin, "@") || strings.HasSuffix(before, "/") {
		return false
	}
	ending := strings.ToLower(host[dot+1:])
	if _, known := slices.BinarySearch(xurls.TLDs, ending); !known && !strings.HasPrefix(ending, "xn--") {
		return false
	}
	if origin != link || strings.HasPrefix(strings.ToLower(host), "www.") {
		return true
	}
	return !slices.Contains(fileTypes, ending) && !startsSentence(host[dot+1:])
}

// startsSentence recognises a missing space after a full stop, as in "fin.De acuerdo".
func startsSentence(word string) bool {
	return len(word) > 1 && unicode.IsUpper(rune(word[0])) && unicode.IsLower(rune(word[1])) && word != "Com"
}
