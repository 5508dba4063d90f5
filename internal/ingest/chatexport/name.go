package chatexport

import (
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// ChatName is the chat's name as far as the export tells it: from the file's
// name or, on iPhones, from the first notice. It can be empty.
func (e *Export) ChatName() string {
	for _, file := range e.source.names {
		if name := nameInFileName(file); name != "" {
			if title := plain(e.style.title); SameButForFileName(title, name) {
				return title
			}
			return name
		}
	}
	for _, file := range e.source.names {
		if file == iphoneFile && e.style.title != "" {
			return plain(e.style.title)
		}
	}
	if file := e.source.names[len(e.source.names)-1]; e.source.names[0] != iphoneFile || path.Ext(file) == ".zip" {
		return plain(strings.TrimSuffix(file, path.Ext(file)))
	}
	return ""
}

// nameInFileName reads "WhatsApp Chat with Club (2).txt" as "Club".
func nameInFileName(file string) string {
	ending := regexp.MustCompile(`(?i)( ?\(\d{1,2}\))?\.(txt|zip)$`)
	file = ending.ReplaceAllString(plain(norm.NFC.String(file)), "")
	for _, pattern := range words()["filename"] {
		before, after, _ := strings.Cut(pattern, "*")
		if end := len(file) - len(after); end > len(before) && strings.EqualFold(file[:len(before)], before) && strings.EqualFold(file[end:], after) {
			return strings.TrimSpace(file[len(before):end])
		}
	}
	return ""
}

// SameButForFileName reports whether two names differ at most by spaces and by
// the characters that a file's name cannot hold.
func SameButForFileName(a, b string) bool {
	keep := func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|_ `, r) {
			return -1
		}
		return r
	}
	a, b = strings.Map(keep, plain(a)), strings.Map(keep, plain(b))
	return a != "" && norm.NFC.String(a) == norm.NFC.String(b)
}
