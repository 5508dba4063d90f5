package chatexport

import (
	"path"
	"strings"
	"unicode/utf8"
)

func fillAndroid(entry *Entry) {
	first, caption, _ := strings.Cut(entry.Body, "\n")
	first = strings.TrimRight(first, " ")
	switch {
	case entry.Body == "" || entry.Body == "null":
		// This is all that is left of view-once media. Someone may also have typed "null".
		entry.Media = unknownMedia
	case strings.HasSuffix(first, ">") && isOmission(plain(first)):
		entry.Media, entry.Body = unknownMedia, caption
	case strings.HasSuffix(first, ")") && takeAndroidFile(entry, first):
		if entry.Body = caption; caption == entry.Filename {
			entry.Body = ""
		}
	default:
		takeCommon(entry)
	}
}

func isOmission(text string) bool {
	return text == "<Media omitted>" || strings.HasPrefix(text, "<") && len(text) <= maxPhrase && strings.Count(text, "<") == 1 &&
		(strings.Contains(text, " ") || !isASCII(text)) && strings.Count(text, " ") <= 4 &&
		!strings.ContainsAny(text, `="`) && mentions("omitted", text)
}

// takeAndroidFile reads "IMG-20240314-WA0001.jpg (file attached)".
func takeAndroidFile(entry *Entry, line string) bool {
	start := strings.LastIndex(line, " (")
	if start < 0 {
		return false
	}
	name, note := plain(line[:start]), line[start:]
	extension := path.Ext(name)
	if extension == "" || len(extension) > 9 || strings.Contains(extension, " ") || strings.Contains(name, "://") {
		return false
	}
	generated := len(name) > 15 && name[3] == '-' && name[12:15] == "-WA"
	if !generated && !strings.HasPrefix(line, leftToRight) && (!mentions("attached", note) || strings.Count(note, " ") < 2 && isASCII(note)) {
		return false
	}
	entry.Media, entry.Filename = kindOfFile(name), name
	return true
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
