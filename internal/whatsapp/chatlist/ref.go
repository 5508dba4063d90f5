package chatlist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/digest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// ref is the row's chatRef. A row has no id, so its picture is the lasting part
// of the reference, and its preview or draft serves for a chat without a picture.
func (r Row) ref() string {
	picture := "0"
	if r.Avatar != nil {
		picture = digest.Of(8, *r.Avatar)
	}
	return picture + "-" + digest.Of(8, nullable.Value(cmp.Or(r.LastMessage, r.Draft)), nullable.Value(r.Time), nullable.Value(r.Community))
}

// byRef returns the chats that a reference can mean. The store gives a chat's id as its reference.
func byRef(ref string, chats []Target) []Target {
	where := func(keep func(Target) bool) []Target {
		return slices.DeleteFunc(slices.Clone(chats), func(chat Target) bool { return !keep(chat) })
	}
	if same := where(func(chat Target) bool { return chat.Stored != nil && chat.Stored.Is(ref) }); len(same) > 0 {
		return same
	}
	picture, _, _ := strings.Cut(ref, "-")
	if same := where(func(chat Target) bool { return strings.HasPrefix(chat.ref(), picture+"-") }); picture != "0" && len(same) == 1 {
		return same
	}
	return where(func(chat Target) bool {
		// The first release made its references without the draft. An open chat's row shows none.
		withoutDraft, open := chat.Row, chat.Row
		withoutDraft.Draft = nil
		open.LastMessage = cmp.Or(chat.preview, chat.LastMessage)
		return chat.ref() == ref || withoutDraft.ref() == ref || open.ref() == ref
	})
}
