package archive

import (
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Selection says which chats the tap archives. An entry is a name or a chat id.
type Selection struct {
	// Include, unless empty, names the only groups to archive.
	Include []string
	// Exclude wins over the other lists.
	Exclude []string
	// Direct names the chats with one person to archive.
	Direct []string
	// Locked names the chats that are treated like any other in spite of Chat Lock.
	Locked []string
}

func (s Selection) wants(chat Identity) bool {
	if s.hides(chat) || chat.listedIn(s.Exclude) {
		return false
	}
	if chat.Direct {
		return chat.listedIn(s.Direct)
	}
	return len(s.Include) == 0 || chat.listedIn(s.Include)
}

func (s Selection) hides(chat Identity) bool { return chat.Locked && !chat.listedIn(s.Locked) }

func (i Identity) listedIn(list []string) bool {
	return slices.ContainsFunc(list, func(entry string) bool {
		return slices.Contains(i.ChatIDs, entry) || len(chatname.Match(entry, i.Names())) > 0
	})
}

// Wants reports whether the selection takes a chat, under any name that it has had.
func (g *Groups) Wants(chat Chat) (bool, error) {
	group, _, err := g.Find(chat)
	return err == nil && g.options.Selection.wants(group.seenAs(chat)), err
}
