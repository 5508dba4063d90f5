package chatexport

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// ChatName is the chat's name as far as the export tells it: from the file's
// name, from an iPhone's first notice or from WhatsApp Web's title. It can be empty.
func (e *Export) ChatName() string {
	names, title := e.source.names, cmp.Or(e.webTitle, plain(e.style.title))
	for _, file := range names {
		if name := nameInFileName(file); name != "" {
			if SameButForFileName(title, name) {
				return title
			}
			return name
		}
	}
	last := names[len(names)-1]
	switch {
	case isStandardName(names[0]) && title != "":
		return title
	case !isStandardName(names[0]), strings.EqualFold(path.Ext(last), ".zip") && !isStandardName(last):
		if last = strings.TrimSuffix(last, path.Ext(last)); e.style.web {
			last = copyNumber().ReplaceAllString(last, "")
		}
		return plain(last)
	case e.source.whole && names[0] == webFile && !isStandardName(last):
		return plain(copyNumber().ReplaceAllString(last, ""))
	}
	return ""
}

// FileStem is the name of the text's file without its ending, if every export has that name.
func (e *Export) FileStem() string {
	if name := e.source.names[0]; isStandardName(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return ""
}

// copyNumber matches what a browser adds to the name of a second download.
var copyNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ?\(\d{1,2}\)$`) })

var standardName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^_?chat([ _()\d-]|cop(y|ia|ie)|kopie)*(\.txt|\.zip)?$`)
})

// isStandardName reports whether a file is called as every export is, or as a copy of one, such as "_chat 2.txt".
func isStandardName(file string) bool { return standardName().MatchString(file) }

// nameInFileName reads "WhatsApp Chat with Club (2).txt" as "Club".
func nameInFileName(file string) string {
	ending := regexp.MustCompile(`(?i)( ?\(\d{1,2}\))?\.(txt|zip)$`)
	file = ending.ReplaceAllString(plain(norm.NFC.String(file)), "")
	for _, pattern := range words()["filename"] {
		if name := starIn(pattern, file); name != "" {
			return strings.TrimSpace(name)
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
