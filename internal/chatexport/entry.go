package chatexport

import (
	"bytes"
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
	// titleWrites says that the title is also a person's name.
	titleWrites bool
	entries     int
}

// titleWithin is how many entries may come before the encryption notice.
const titleWithin = 5

// learn takes the first line of an entry.
func (s *style) learn(text []byte) {
	if !s.iphone {
		return
	}
	s.entries++
	if s.title == "" && s.entries <= titleWithin {
		for _, mark := range []string{leftToRight, rightToLeft} {
			sender, body, found := strings.Cut(string(text), ": "+mark)
			if found && !strings.Contains(body, plain(sender)) && (mentions("notice", body) || strings.Contains(body, "WhatsApp")) {
				s.title, s.mark = sender, mark
			}
		}
	}
	if s.title != "" && !s.titleWrites && bytes.HasPrefix(text, []byte(s.title)) {
		body, found := bytes.CutPrefix(text[len(s.title):], []byte(": "))
		s.titleWrites = found && len(body) > 0 && !bytes.HasPrefix(body, []byte(s.mark))
	}
}

// entryReader tells senders, notices and placeholders apart.
type entryReader struct {
	style
	// senders has each name as written and as cleaned, or empty if it is none.
	senders map[string]string
}

const (
	maxSenders = 10_000
	// maxName is WhatsApp's limit for a group's name.
	maxName = 100
)

func (r *entryReader) fill(entry *Entry, text string, marked bool) {
	written, body, found := r.cutSender(text)
	if found {
		entry.Sender = r.sender(written)
	}
	if entry.Sender == "" {
		entry.Notice, entry.Body = true, plain(text)
		return
	}
	entry.Body, entry.Edited = cutEdited(body)
	if r.iphone {
		r.fillIphone(entry, written, marked)
	} else {
		fillAndroid(entry)
	}
}

func (r *entryReader) cutSender(text string) (sender, body string, found bool) {
	if r.title != "" && strings.HasPrefix(text, r.title) && strings.HasPrefix(text[len(r.title):], ": ") {
		return r.title, text[len(r.title)+2:], true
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

func (r *entryReader) sender(written string) string {
	name, known := r.senders[written]
	if !known {
		if len(r.senders) > maxSenders {
			clear(r.senders)
		}
		written = strings.Clone(written)
		if written == r.title || isName(written) {
			// iPhones put "~ " before the profile name of someone who is no contact.
			name = strings.TrimPrefix(plain(written), "~ ")
		}
		r.senders[written] = name
	}
	return name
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

func (r *entryReader) fillIphone(entry *Entry, sender string, marked bool) {
	if marked && takeAttachment(entry) {
		return
	}
	body := entry.Body
	ownWords := strings.HasPrefix(body, leftToRight) && r.mark != rightToLeft || strings.HasPrefix(body, rightToLeft) && r.mark != leftToRight
	switch {
	case takeCommon(entry), takeUnmarkedAttachment(entry), !ownWords:
	case isDeletion(body):
		entry.Deleted, entry.Body = true, ""
	case marked:
		entry.Media, entry.Body = unknownMedia, plain(body)
	case mentions("call", body) && !mentions("notice", body) && len(body) < 100:
		entry.Body = plain(body)
	case strings.HasPrefix(body, leftToRight) || r.isRightToLeftNotice(sender, entry):
		entry.Notice, entry.Sender, entry.Body = true, "", plain(body)
	}
}

// isRightToLeftNotice asks for more than the mark, which Arabic and Hebrew
// keyboards also put before what people type.
func (r *entryReader) isRightToLeftNotice(sender string, entry *Entry) bool {
	return sender == r.title && !r.titleWrites || strings.Contains(plain(entry.Body), entry.Sender) || mentions("notice", entry.Body)
}

// maxPhrase is longer, in bytes, than any placeholder.
const maxPhrase = 160

func isDeletion(text string) bool {
	return len(text) <= maxPhrase && utf8.RuneCountInString(text) <= 70 && mentions("message", text) && mentions("deletion", text)
}

// takeCommon recognises what both systems write alike.
func takeCommon(entry *Entry) bool {
	body := entry.Body
	first, rest, multiline := strings.Cut(body, "\n")
	switch {
	case multiline:
		if strings.HasSuffix(first, ":") && first == strings.ToUpper(first) && slices.Contains(words()["poll"], strings.ToLower(plain(first))) {
			entry.Media, entry.Body = "poll", plain(rest)
			return true
		}
	case deletedPhrases().has(body):
		entry.Deleted, entry.Body = true, ""
		return true
	case strings.Contains(body, ": https://maps.google.com/?q=") && strings.Count(body, " ") <= 3:
		entry.Media, entry.Body = "location", plain(body)
		return true
	}
	return false
}
