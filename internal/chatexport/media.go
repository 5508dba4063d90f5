package chatexport

import (
	"path"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const unknownMedia = "unknown"

// phrases is a set of whole sentences, looked up for nearly every message.
type phrases struct {
	set map[string]bool
	// endings has the last two bytes of each, to turn most text away at once.
	endings map[[2]byte]bool
}

func phrasesOf(list string) func() phrases {
	return sync.OnceValue(func() phrases {
		made := phrases{map[string]bool{}, map[[2]byte]bool{}}
		for _, phrase := range words()[list] {
			made.set[phrase], made.endings[[2]byte([]byte(phrase[len(phrase)-2:]))] = true, true
		}
		return made
	})
}

var deletedPhrases, unmarkedPhrases = phrasesOf("deleted"), phrasesOf("unmarked")

func (p phrases) has(text string) bool {
	text = strings.TrimSuffix(strings.TrimSuffix(text, "."), "。")
	n := len(text)
	return n >= 2 && n <= maxPhrase && p.endings[[2]byte{text[n-2], text[n-1]}] && p.set[strings.ToLower(plain(text))]
}

// cutEdited takes "<This message was edited>" off the end.
func cutEdited(body string) (string, bool) {
	if !strings.HasSuffix(body, ">") {
		return body, false
	}
	start := strings.LastIndexByte(body, '<')
	if start < 1 || len(body)-start > maxPhrase {
		return body, false
	}
	note := body[start:]
	if !mentions("edited", note) || !mentions("message", note) {
		return body, false
	}
	return strings.TrimRightFunc(body[:start], isBlank), true
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isMark(r) }

func fillAndroid(entry *Entry) {
	first, caption, _ := strings.Cut(entry.Body, "\n")
	first = strings.TrimRight(first, " ")
	switch {
	case entry.Body == "" || entry.Body == "null":
		// All that is left of view-once media. Someone may also have typed "null".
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

// takeAttachment reads an iPhone's attachment: the caption or the document's
// name, a mark, and "<attached: 00000012-name>" or "image omitted".
func takeAttachment(entry *Entry) bool {
	if takeIphoneFile(entry) {
		return true
	}
	mark := max(strings.LastIndex(entry.Body, leftToRight), strings.LastIndex(entry.Body, rightToLeft))
	if mark < 0 {
		return false
	}
	placeholder, after, _ := strings.Cut(entry.Body[mark:], "\n")
	kind := kindOfPlaceholder(placeholder)
	if kind == "" {
		return false
	}
	setCaption(entry, kind, entry.Body[:mark]+"\n"+after)
	return true
}

func takeUnmarkedAttachment(entry *Entry) bool {
	if unmarkedPhrases().has(entry.Body) {
		entry.Media, entry.Body = kindOfPlaceholder(entry.Body), ""
		return true
	}
	return strings.HasSuffix(entry.Body, ">") && takeIphoneFile(entry)
}

func takeIphoneFile(entry *Entry) bool {
	start, end := strings.LastIndexByte(entry.Body, '<'), strings.LastIndexByte(entry.Body, '>')
	if start < 0 || end < start {
		return false
	}
	before, inside := entry.Body[:start], strings.Replace(entry.Body[start+1:end], "：", ":", 1)
	label, name, found := strings.Cut(inside, ":")
	if !found { // Before 2018: "name <attached>".
		name, before = before, ""
	}
	name = plain(name)
	numbered := len(name) > 9 && name[8] == '-' && strings.Trim(name[:8], "0123456789") == ""
	if !numbered && (!mentions("attached", label) || path.Ext(name) == "" || strings.Contains(name, "\n")) {
		return false
	}
	setCaption(entry, kindOfFile(name), before+entry.Body[end+1:])
	if entry.Filename == "" {
		entry.Filename = name
	}
	return true
}

// setCaption takes a document's name out of "report.pdf • 2 pages".
func setCaption(entry *Entry, kind, caption string) {
	entry.Media, entry.Body = kind, strings.TrimFunc(caption, isBlank)
	if kind != "document" {
		return
	}
	first, rest, _ := strings.Cut(entry.Body, "\n")
	if name, _, _ := strings.Cut(first, " • "); len(path.Ext(name)) > 1 && !strings.Contains(path.Ext(name), " ") {
		entry.Filename, entry.Body = plain(name), rest
	}
}

func kindOfPlaceholder(text string) string {
	if len(text) <= maxPhrase {
		for _, kind := range []string{"sticker", "video", "audio", "contact", "document", "image"} {
			if mentions(kind, text) {
				return kind
			}
		}
	}
	return ""
}

func kindOfFile(name string) string {
	if strings.HasPrefix(name, "DOC-") {
		return "document"
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".webp", ".was":
		return "sticker"
	case ".jpg", ".jpeg", ".png", ".heic":
		return "image"
	case ".mp4", ".mov", ".3gp", ".gif":
		return "video"
	case ".opus", ".m4a", ".mp3", ".aac", ".ogg", ".amr", ".wav":
		return "audio"
	case ".vcf":
		return "contact"
	}
	return "document"
}
