package archive

import (
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Selection says which chats the tap archives. An entry is a name, a chat id or a phone number.
type Selection struct {
	// Include, unless empty, names the only groups to archive.
	Include []string
	// Exclude wins over the other lists.
	Exclude []string
	// Direct names the chats with one person to archive. EveryDirectChat stands for all.
	Direct []string
	// Locked names the chats that are treated like any other in spite of Chat Lock.
	Locked []string
	// Denied, if set, tells the chats that no agent may read. They are not among
	// EveryDirectChat, and neither their history nor their files are fetched.
	Denied func(aliases ...string) bool
}

// EveryDirectChat is an entry of Selection.Direct.
const EveryDirectChat = "*"

func (s Selection) denies(chat Identity, more ...string) bool {
	return s.Denied != nil && s.Denied(slices.Concat(chat.Names(), chat.ChatIDs, more)...)
}

func (s Selection) wants(chat Identity) bool {
	if s.hides(chat) || chat.listedIn(s.Exclude) {
		return false
	}
	if chat.Direct {
		return chat.listedIn(s.Direct) || slices.Contains(s.Direct, EveryDirectChat) && !s.denies(chat)
	}
	return len(s.Include) == 0 || chat.listedIn(s.Include)
}

func (s Selection) hides(chat Identity) bool { return chat.Locked && !chat.listedIn(s.Locked) }

func (i Identity) listedIn(list []string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		return len(chatname.Match(entry, slices.Concat(i.Names(), i.ChatIDs))) > 0
	})
}

// Wants reports whether the selection takes a chat, under any name that it has had.
func (g *Groups) Wants(chat Chat) (bool, error) {
	group, _, err := g.Find(chat)
	return err == nil && g.Takes(group, chat), err
}

// Takes is Wants for a caller that has found the chat's group, which may be zero.
func (g *Groups) Takes(group Group, chat Chat) bool {
	return g.options.Selection.wants(group.seenAs(chat))
}

// WantsAllOf reports whether a chat's history and files are wanted too. group is the chat's, or zero.
func (g *Groups) WantsAllOf(group Group, chat Chat) bool {
	identity := group.seenAs(chat)
	return g.options.Selection.wants(identity) && !g.options.Selection.denies(identity, group.Slug+"/")
}
