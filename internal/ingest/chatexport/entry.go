package chatexport

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// style is how a program writes what follows the headers.
type style struct {
	iphone, web bool
	// you is WhatsApp Web's word for the user.
	you string
	// mark starts each text that an iPhone wrote itself.
	mark string
	// title is the chat's name, which an iPhone gives as the sender of notices.
	title string
	// titleWrites is set when the title also sends messages, and so is a person's name.
	titleWrites bool
	// wellKnown is set for a language most of whose notices are recognised by their words.
	wellKnown bool
	// quotedNames has the senders with a quotation mark in their name that nothing closes.
	quotedNames map[string]bool
	// entries counts the entries seen so far.
	entries int
}

// maxName is WhatsApp's limit for a group's name.
const maxName = 100

// Doubt says what was assumed of an entry that could be read in two ways.
type Doubt string

const (
	doubtSender      Doubt = "entries with a colon after something that may be a name were taken for notices"
	doubtNotice      Doubt = "entries in unknown words that start with a direction mark were taken for notices"
	doubtTyped       Doubt = "entries that start with a direction mark, as notices do, were taken for their sender's words"
	doubtPlaceholder Doubt = "entries that look like a placeholder in unknown words were kept as their sender's words"
)

// fill tells the sender, a notice and placeholders apart. marked says that the
// entry's line starts with a direction mark.
func (s *style) fill(entry *Entry, text string, marked bool) {
	entry.Written = text
	if s.web && strings.IndexAny(text, "-–") == 0 {
		entry.Notice, entry.Body = true, plain(strings.TrimLeft(text, "-–"))
		return
	}
	written, body, found := s.cutSender(text)
	if found {
		found, entry.Doubt = s.isName(written, body)
	}
	if !found {
		entry.Notice, entry.Body = true, plain(text)
		return
	}
	// iPhones put "~ " before the profile name of someone who is not a contact.
	entry.Sender = strings.TrimPrefix(plain(written), "~ ")
	entry.Body, entry.Edited = cutEdited(body)
	entry.Written = text[:len(text)-len(body)+len(entry.Body)]
	switch {
	case s.web:
		s.fillWeb(entry)
	case s.iphone:
		s.fillIphone(entry, written, marked)
	default:
		fillAndroid(entry)
	}
	if entry.Notice {
		return
	}
	if strings.Contains(entry.Body, "@") {
		if people := mentionsIn(entry.Body); people != nil {
			entry.extra().Mentions = people
		}
	}
	if entry.Media == "" && looksLikePlaceholder(entry.Body) {
		entry.Doubt = doubtPlaceholder
	}
	if isVoiceFile(entry.Attachment) {
		entry.extra().Voice = true
	}
}

func (s *style) cutSender(text string) (sender, body string, found bool) {
	if s.title != "" && strings.HasPrefix(text, s.title) && strings.HasPrefix(text[len(s.title):], ": ") {
		return s.title, text[len(s.title)+2:], true
	}
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == ':' && (i+1 == len(text) || spaceAt(text, i+1) > 0 || text[i+1] == '\n') {
			return text[:i], text[i+1+spaceAt(text, i+1):], true
		}
	}
	// Some files have no space after the colon. A time, a link or a face in a notice has none either.
	if at := strings.IndexAny(text, ":：\n"); at > 0 && text[at] != '\n' {
		_, size := utf8.DecodeRuneInString(text[at:])
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at+size:])
		if !strings.ContainsRune("/()", after) && before != ' ' && (!unicode.IsDigit(before) || !unicode.IsDigit(after)) && strings.Count(text[:at], " ") < 3 {
			return text[:at], text[at+size:], true
		}
	}
	return "", "", false
}

// isName tells a sender from the start of a notice that has a colon in it, such
// as: Eva changed the subject to "Re: plans".
func (s *style) isName(text, rest string) (bool, Doubt) {
	spaces := strings.Count(text, " ")
	switch {
	case text == s.title && text != "", s.quotedNames[text]:
		return true, ""
	case text == "", spaces >= 2 && mentions("change", text), inQuotation(text) && closesQuotation(rest):
		return false, ""
	case utf8.RuneCountInString(text) > maxName, spaces >= 5 && strings.HasPrefix(text, leftToRight) && !strings.Contains(text, "+"):
		return false, doubtSender
	}
	return true, ""
}

const quotationMarks = `"“”„«»「」`

func inQuotation(text string) bool {
	if isASCII(text) {
		return strings.Count(text, `"`)%2 == 1
	}
	count := func(signs string) (n int) {
		for _, sign := range signs {
			n += strings.Count(text, string(sign))
		}
		return n
	}
	return count(`"“”„`)%2 == 1 || count("«「") > count("»」")
}

func closesQuotation(text string) bool { return strings.ContainsAny(text, quotationMarks) }

// learnName notes a name like `Ana 5"` from a line where it cannot be the start of a notice.
func (s *style) learnName(name, rest string) {
	const most = 1000
	if len(name) <= maxName && inQuotation(name) && !closesQuotation(rest) && !mentions("change", name) && len(s.quotedNames) < most {
		if s.quotedNames == nil {
			s.quotedNames = map[string]bool{}
		}
		s.quotedNames[name] = true
	}
}

// looksLikePlaceholder reports whether text is a few words in angle brackets.
func looksLikePlaceholder(text string) bool {
	if !strings.HasSuffix(text, ">") || len(text) > maxPhrase {
		return false
	}
	inside, found := strings.CutPrefix(plain(text[:len(text)-1]), "<")
	return found && (strings.Contains(inside, " ") || !isASCII(inside)) &&
		!strings.ContainsFunc(inside, func(r rune) bool { return r != ' ' && !unicode.In(r, unicode.L, unicode.M) })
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
