package chatexport

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/notice"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// titleWithin is how many entries may come before the encryption notice.
const titleWithin = 5

// learn looks for odd names, the chat's title and the phone's mark in the first line of an entry.
func (s *style) learn(text []byte) {
	// Every quotation mark is '"' or starts with one of these bytes.
	if name, rest, found := bytes.Cut(text, []byte(": ")); found && slices.ContainsFunc(name, func(b byte) bool { return b == '"' || b == 0xC2 || b == 0xE2 || b == 0xE3 }) {
		s.learnName(string(name), string(rest))
	}
	if !s.iphone {
		return
	}
	s.entries++
	if s.title == "" && s.entries <= titleWithin {
		for _, mark := range []string{leftToRight, rightToLeft} {
			sender, body, found := strings.Cut(string(text), ": "+mark)
			if found && !strings.Contains(body, plain(sender)) && (mentions("notice", body) || strings.Contains(body, "WhatsApp")) {
				s.title, s.mark, s.wellKnown = sender, mark, mentions("wellknown", body)
			}
		}
	}
	if s.title != "" && !s.titleWrites && bytes.HasPrefix(text, []byte(s.title)) {
		body, found := bytes.CutPrefix(text[len(s.title):], []byte(": "))
		s.titleWrites = found && len(body) > 0 && !bytes.HasPrefix(body, []byte(s.mark))
	}
}

func (s *style) fillIphone(entry *Entry, sender string, marked bool) {
	if marked && takeAttachment(entry) {
		return
	}
	body := entry.Body
	byPhone := strings.HasPrefix(body, leftToRight) && s.mark != rightToLeft || strings.HasPrefix(body, rightToLeft) && s.mark != leftToRight
	switch {
	case takeCommon(entry), takeUnmarkedFile(entry), s.mark == "" && takeAndroidAttachment(entry), !byPhone:
	case isDeletion(body):
		entry.Deleted, entry.Body = true, ""
	case marked:
		entry.Media, entry.Body = unknownMedia, plain(body)
	case mentions("call", body) && !mentions("notice", body) && len(body) < 100:
		entry.Body = plain(body)
	case strings.HasPrefix(body, leftToRight) && mentions("once", body) && len(body) <= maxPhrase && mentions("message", body):
		entry.Media, entry.Body, entry.extra().File = unknownMedia, "", &record.File{State: record.FileViewOnce}
	default:
		if entry.Notice, entry.Doubt = s.isNotice(sender, entry); entry.Notice {
			entry.Sender, entry.Body = "", plain(body)
		}
	}
}

// isNotice needs more evidence than the mark, which keyboards and pasting also put
// before what people type. A notice stands under the chat's name or that of a person in it.
func (s *style) isNotice(sender string, entry *Entry) (bool, Doubt) {
	text := plain(entry.Body)
	namesSender := entry.Sender != "" && strings.Contains(text, entry.Sender)
	if sender == s.title && !s.titleWrites || mentions("notice", text) {
		return true, ""
	}
	if strings.HasPrefix(entry.Body, rightToLeft) {
		return namesSender, ""
	}
	topic, read := notice.Read(text)
	aboutUser := read != nil && (read.By != nil && read.By.Me || slices.ContainsFunc(read.People, func(p record.Person) bool { return p.Me }))
	switch {
	case topic != "" && (read == nil || namesSender || aboutUser || s.title == ""), strings.Contains(strings.TrimFunc(entry.Body, isBlank), ". "+leftToRight):
		return true, ""
	case namesSender, sender == s.title && !s.wellKnown:
		return true, doubtNotice
	}
	return false, doubtTyped
}

func isDeletion(text string) bool {
	return len(text) <= maxPhrase && utf8.RuneCountInString(text) <= 70 && mentions("message", text) && mentions("deletion", text)
}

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
	if kindOfPlaceholder(placeholder) == "" {
		return false
	}
	setCaption(entry, takeKind(entry, placeholder), entry.Body[:mark]+"\n"+after)
	return true
}

func takeUnmarkedFile(entry *Entry) bool {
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
	if entry.Attachment = name; entry.Filename == "" {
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
