package chatexport

import (
	"strings"
	"unicode/utf8"
)

func fillAndroid(entry *Entry) {
	if entry.Body == "" || entry.Body == "null" {
		// This is all that is left of view-once media. Someone may also have typed "null".
		entry.Media = unknownMedia
		return
	}
	_ = takeUnmarkedFile(entry) || takeAndroidAttachment(entry) || takeCommon(entry)
}

// takeAndroidAttachment reads a placeholder or a file's name, with the caption below it.
func takeAndroidAttachment(entry *Entry) bool {
	first, caption, _ := strings.Cut(entry.Body, "\n")
	first = strings.TrimRight(first, " ")
	switch {
	case strings.HasSuffix(first, ">") && isOmission(plain(first)):
		entry.Media, entry.Body = takeKind(entry, first), caption
	case strings.HasSuffix(first, ")") && takeAndroidFile(entry, first):
		if entry.Body = caption; caption == entry.Filename {
			entry.Body = ""
		}
	default:
		return false
	}
	return true
}

func isOmission(text string) bool {
	return text == "<Media omitted>" || strings.HasPrefix(text, "<") && len(text) <= maxPhrase && strings.Count(text, "<") == 1 &&
		(strings.Contains(text, " ") || !isASCII(text)) && strings.Count(text, " ") <= 6 &&
		!strings.ContainsAny(text, `="`) && (mentions("omitted", text) || mentions("media", text) && strings.Count(text, " ") <= 4)
}

// takeAndroidFile reads "IMG-20240314-WA0001.jpg (file attached)".
func takeAndroidFile(entry *Entry, line string) bool {
	start := strings.LastIndex(line, " (")
	if start < 0 {
		return false
	}
	name, note := plain(line[:start]), line[start:]
	generated := len(name) > 15 && name[3] == '-' && name[12:15] == "-WA"
	if !isFileName(name) && !generated { // Android leaves the ending off some documents.
		return false
	}
	if !generated && !strings.HasPrefix(line, leftToRight) && (!mentions("attached", note) || strings.Count(note, " ") < 2 && isASCII(note)) {
		return false
	}
	entry.Media, entry.Filename, entry.Attachment = kindOfFile(name), name, name
	return true
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
