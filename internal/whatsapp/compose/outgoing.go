package compose

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/digest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
)

// Outgoing is a message to send.
type Outgoing struct {
	To chatlist.Address
	// Text is the caption when there is a File.
	Text string
	File string
	// AsDocument sends a picture or video as the file that it is.
	AsDocument bool
	// ReplyTo is the id of a message to quote.
	ReplyTo    string
	ClearDraft bool
	// Key makes a repeat of the same call send nothing.
	Key string
	// Mentions are names or numbers of members, each of which stands in Text after an @.
	Mentions []string

	// coded is set by Mentioning.
	coded string
}

// typed is the text as the editor must hold it.
func (o Outgoing) typed() string { return cmp.Or(o.coded, o.Text) }

// Digest stands for the chat and the content in the outbox.
func (o Outgoing) Digest() string {
	return digest.Of(32, append([]string{chatname.Fold(o.To.Name), o.Text, o.File, o.ReplyTo, o.To.Holding}, o.Mentions...)...)
}

// Subject is what the outbox knows the message by. chat is zero until it has been found.
func (o Outgoing) Subject(chat chatlist.Target) outbox.Subject {
	subject := outbox.Subject{Digest: o.Digest(), ChatID: chat.Record().ID}
	for _, name := range []string{chat.Name, cmp.Or(subject.ChatID, chatname.Key(o.To.Name))} {
		if o.To.Name = name; name != "" && o.Digest() != subject.Digest {
			subject.Also = append(subject.Also, o.Digest())
		}
	}
	return subject
}

// MaxTextRunes is WhatsApp's own limit for one message.
const MaxTextRunes = 65_536

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Sendable returns text as WhatsApp would send it: trimmed, with plain line breaks.
func Sendable(text string) (string, error) {
	text = strings.TrimSpace(lineEnds.Replace(text))
	if i := strings.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }); i >= 0 {
		r, _ := utf8.DecodeRuneInString(text[i:])
		return "", failure.New(failure.InvalidArgument, "text holds the control character %U, which cannot be typed.", r)
	}
	if codedMention.MatchString(text) {
		return "", failure.New(failure.InvalidArgument, "text holds an id between two zero-width spaces (U+200B), which WhatsApp would turn into a mention. Remove them.")
	}
	if count := utf8.RuneCountInString(text); count > MaxTextRunes {
		return "", failure.New(failure.InvalidArgument, "text has %d characters; the limit is %d.", count, MaxTextRunes)
	}
	return text, nil
}

func graphemes(text string) []string {
	var all []string
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		all = append(all, clusters.Str())
	}
	return all
}

// Opening is the start of the user's own text, counted in graphemes so that no emoji is cut.
func Opening(text string, length int) string {
	if all := graphemes(text); len(all) > length {
		return strings.Join(all[:length], "") + "…"
	}
	return text
}
