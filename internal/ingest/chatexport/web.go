package chatexport

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// WhatsApp Web and Desktop export a zip named after the chat, with chat.txt, chat.md
// and a folder of media. Their dates are American in every language.
const (
	webMarkdown = "chat.md"
	webTitle    = "# WhatsApp Chat Export: "
	webMedia    = "media"
)

// webLayout is that of "[9/14/26, 8:00:01 AM] ", which an American iPhone writes too.
var webLayout = layout{end: ']', dateSign: '/', timeSign: ':', seconds: true, dayPeriod: true, comma: true}

// showsWeb reports whether the first line of an entry has something that no iPhone writes.
func showsWeb(text []byte) bool {
	sender, body, _ := bytes.Cut(text, []byte(": "))
	return bytes.HasPrefix(text, []byte("- ")) || string(sender) == "You" || bytes.HasPrefix(body, []byte("[Forwarded")) ||
		bytes.HasPrefix(body, []byte("<")) && bytes.Contains(body, []byte(" omitted>"))
}

// wordForYou is what an export calls its user, in the language of its opening line.
func wordForYou(opening string) string {
	for _, pair := range words()["you"] {
		if phrase, word, _ := strings.Cut(pair, "="); strings.Contains(strings.ToLower(opening), phrase) {
			return word
		}
	}
	return "You"
}

func (s *style) fillWeb(entry *Entry) {
	if entry.Mine = entry.Sender == s.you; entry.Mine {
		entry.Sender = ""
	}
	if label, rest, found := strings.Cut(entry.Body+" ", "] "); found && strings.HasPrefix(label, "[") && isPhrase("forwarded", label[1:]) {
		entry.Forwarded, entry.Body = true, strings.TrimSuffix(rest, " ")
	}
	_ = takeWebPlaceholder(entry) || takeWebFile(entry) || takeWebPoll(entry) || takeWebContact(entry) || takeCommon(entry)
}

// webType matches what stands for a message of a type that the export has no words for.
var webType = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^<([a-z_0-9-]+|AI) message>$`) })

// takeWebPlaceholder reads "<video omitted> the caption".
func takeWebPlaceholder(entry *Entry) bool {
	if !strings.HasPrefix(entry.Body, "<") {
		return false
	}
	end := strings.IndexByte(entry.Body, '>') + 1
	placeholder, caption := entry.Body[:end], strings.TrimPrefix(entry.Body[end:], " ")
	switch {
	case isPhrase("album", entry.Body):
		entry.Album, entry.Body = true, ""
	case entry.Body == "<event_creation message>":
		entry.Media, entry.Body = "event", ""
	case webType().MatchString(entry.Body):
		entry.Media, entry.Body = unknownMedia, ""
	case isOmission(placeholder) && mentions("omitted", placeholder):
		setCaption(entry, takeKind(entry, placeholder), caption)
	default:
		return false
	}
	return true
}

// takeWebFile reads "rota.pdf (file attached) the caption". A file without a name is called by its kind.
func takeWebFile(entry *Entry) bool {
	if isPhrase("gif", entry.Body) {
		entry.Media, entry.Attachment, entry.Body = "video", entry.Body, ""
		return true
	}
	const longestName = 1024
	first, _, _ := strings.Cut(entry.Body[:min(len(entry.Body), longestName)], "\n")
	for at := 0; ; at++ {
		next := strings.Index(first[at:], " (")
		if next < 0 {
			return false
		}
		at += next
		name := first[:at]
		note, _, closed := strings.Cut(first[at:], ")")
		if !closed || !mentions("attached", note) || strings.Count(note, " ") < 2 && isASCII(note) {
			continue
		}
		switch {
		case isFileName(name):
			entry.Media, entry.Filename = kindOfFile(name), name
		case strings.Count(name, " ") < 3 && (kindOfPlaceholder(name) != "" || mentions("voice", name)):
			entry.Media = takeKind(entry, name)
		default:
			return false
		}
		if entry.Attachment, entry.Body = name, strings.TrimSpace(entry.Body[at+len(note)+1:]); entry.Body == name {
			entry.Body = ""
		}
		return true
	}
}

func isFileName(name string) bool {
	extension := path.Ext(name)
	return len(extension) > 1 && len(extension) <= 9 && !strings.Contains(extension, " ") && !strings.Contains(name, "://")
}

// takeWebPoll reads "Poll: Which day?" and its indented options, which have no votes.
func takeWebPoll(entry *Entry) bool {
	const option = "\n    - "
	head, options, found := strings.Cut(entry.Body, option)
	label, question, _ := strings.Cut(head, ": ")
	if !found || !isPhrase("poll", label+":") {
		return false
	}
	poll := &record.Poll{}
	for name := range strings.SplitSeq(options, option) {
		poll.Options = append(poll.Options, record.PollOption{Name: name})
	}
	entry.Media, entry.Body, entry.extra().Poll = "poll", question, poll
	return true
}

// takeWebContact reads "Contact: " before a whole card, and "2 contacts shared".
func takeWebContact(entry *Entry) bool {
	if label, card, _ := strings.Cut(entry.Body, ": "); strings.HasPrefix(card, "BEGIN:VCARD") && mentions("contact", label) {
		entry.Media, entry.Body, entry.extra().Contacts = "contact", "", Contacts(card)
		return true
	}
	if rest := strings.TrimLeft(entry.Body, "0123456789"); rest != entry.Body && isPhrase("contacts", rest) {
		entry.Media, entry.Body = "contact", ""
		return true
	}
	return false
}
