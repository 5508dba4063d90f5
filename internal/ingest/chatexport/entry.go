package chatexport

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// style is how a phone writes what follows the headers.
type style struct {
	iphone bool
	// mark starts each text that an iPhone wrote itself.
	mark string
	// title is the chat's name, which an iPhone gives as the sender of notices.
	title string
	// titleWrites is set when the title also sends messages, and so is a person's name.
	titleWrites bool
	// entries counts the entries seen so far.
	entries int
}

// maxName is WhatsApp's limit for a group's name.
const maxName = 100

// fill tells the sender, a notice and placeholders apart. marked says that the
// entry's line starts with a direction mark.
func (s *style) fill(entry *Entry, text string, marked bool) {
	written, body, found := s.cutSender(text)
	if found {
		entry.Sender = s.sender(written)
	}
	if entry.Sender == "" {
		entry.Notice, entry.Body = true, plain(text)
		return
	}
	entry.Body, entry.Edited = cutEdited(body)
	if s.iphone {
		s.fillIphone(entry, written, marked)
	} else {
		fillAndroid(entry)
	}
}

func (s *style) cutSender(text string) (sender, body string, found bool) {
	if s.title != "" && strings.HasPrefix(text, s.title) && strings.HasPrefix(text[len(s.title):], ": ") {
		return s.title, text[len(s.title)+2:], true
	}
	for i := range len(text) {
		switch {
		case text[i] == '\n':
			return "", "", false
		case text[i] == ':' && (i+1 == len(text) || spaceAt(text, i+1) > 0 || text[i+1] == '\n'):
			return text[:i], text[i+1+spaceAt(text, i+1):], true
		}
	}
	return "", "", false
}

// sender cleans a name. It returns nothing for the start of a notice.
func (s *style) sender(written string) string {
	if written != s.title && !isName(written) {
		return ""
	}
	// iPhones put "~ " before the profile name of someone who is not a contact.
	return strings.TrimPrefix(plain(written), "~ ")
}

// isName tells a sender from the start of a notice that has a colon in it, such
// as: Eva changed the subject to "Re: plans".
func isName(text string) bool {
	count := func(signs string) (n int) {
		for _, sign := range signs {
			n += strings.Count(text, string(sign))
		}
		return n
	}
	inQuotation := count(`"“”„`)%2 == 1 || count("«「") > count("»」")
	sentence := strings.HasPrefix(text, leftToRight) && strings.Count(text, " ") >= 3 && !strings.Contains(text, "+")
	return !inQuotation && !sentence && utf8.RuneCountInString(text) <= maxName
}

// takeCommon recognises polls, deletions and places, which Android and iPhone write alike.
func takeCommon(entry *Entry) bool {
	body := entry.Body
	first, rest, multiline := strings.Cut(body, "\n")
	switch {
	case multiline:
		if strings.HasSuffix(first, ":") && first == strings.ToUpper(first) && slices.Contains(words()["poll"], strings.ToLower(plain(first))) {
			entry.Media, entry.Body = "poll", plain(rest)
			return true
		}
	case isPhrase("deleted", body):
		entry.Deleted, entry.Body = true, ""
		return true
	case strings.Contains(body, ": https://maps.google.com/?q=") && strings.Count(body, " ") <= 3:
		entry.Media, entry.Body = "location", plain(body)
		return true
	}
	return false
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
