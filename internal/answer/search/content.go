package search

import (
	"regexp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// TextsOf returns what is searched in a message. Some of the texts may be empty.
func TextsOf(r *archive.Record) []string {
	texts := []string{r.Body, r.Filename}
	if r.Transcript != nil {
		texts = append(texts, r.Transcript.Text)
	}
	if r.Poll != nil {
		for _, option := range r.Poll.Options {
			texts = append(texts, option.Name)
		}
	}
	if r.Event != nil {
		texts = append(texts, r.Event.Name, r.Event.Description, r.Event.Place, r.Event.Link)
	}
	if r.Location != nil {
		texts = append(texts, r.Location.Name, r.Location.Address)
	}
	for _, contact := range r.Contacts {
		texts = append(append(texts, contact.Name), contact.Numbers...)
	}
	return texts
}

// The types that a message can have beside the one that it shows.
const (
	// TypeFile is a picture, a video, a sound, a document or an attachment of unknown kind.
	TypeFile = "file"
	// TypeJoined and TypeLeft are notices, also of those who were added or removed.
	TypeJoined = "joined"
	TypeLeft   = "left"
	// TypeMembers is either of those two.
	TypeMembers = "members"
	// TypeMention is a message that mentions someone, and TypeReply one that quotes another.
	TypeMention = "mention"
	TypeReply   = "reply"
)

// Types is all that a Filter can ask for.
var Types = []string{
	"text", "image", "video", "audio", "document", "sticker", "poll", "event", "location", "contact", "deleted", "system", archive.MediaUnknown,
	TypeFile, TypeJoined, TypeLeft, TypeMembers, TypeMention, TypeReply,
}

// IsFile reports whether a type is a kind of TypeFile.
func IsFile(kind string) bool {
	return slices.Contains([]string{"image", "video", "audio", "document", archive.MediaUnknown}, kind)
}

// Imports and the lines of earlier releases have a mention or a notice only as text.
var (
	writtenMention = regexp.MustCompile(`(^|[^\pL\pN/])@[^\s@]`)
	writtenJoin    = regexp.MustCompile(`(?i)\b(joined|added|se uni(ó|eron)|te uniste|añadi(ó|ste|eron)|agreg(ó|aste|aron))(\s|\.|$)`)
	writtenLeave   = regexp.MustCompile(`(?i)\b(left|removed|sali(ó|ste)|elimin(ó|aste) a|te eliminó|expuls(ó|aste))(\s|\.|$)`)
	writtenOther   = regexp.MustCompile(`(?i)\b(changed|created|cambi(ó|aste)|cre(ó|aste)|description|descripción|icon|admin|as a contact)(\s|\.|$)`)
)

func typesOf(r *archive.Record) (types []string) {
	add := func(kind string, has bool) {
		if has {
			types = append(types, kind)
		}
	}
	if r.System {
		add("system", true)
		if n := r.Notice; n != nil {
			add(TypeJoined, n.Kind == archive.NoticeJoined || n.Kind == archive.NoticeAdded)
			add(TypeLeft, n.Kind == archive.NoticeLeft || n.Kind == archive.NoticeRemoved)
		} else if !writtenOther.MatchString(r.Body) {
			add(TypeJoined, writtenJoin.MatchString(r.Body))
			add(TypeLeft, writtenLeave.MatchString(r.Body))
		}
		return types
	}
	add(r.Media, slices.Contains(Types, r.Media))
	add("text", r.Media == "" && (r.Body != "" || !r.Deleted))
	add("deleted", r.Deleted)
	add(TypeFile, IsFile(r.Media))
	add(TypeMention, len(r.Mentions) > 0 || strings.Contains(r.Body, "@") && writtenMention.MatchString(r.Body))
	add(TypeReply, r.ReplyTo != nil)
	return types
}
