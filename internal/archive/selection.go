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
}

func (s Selection) wants(chat Identity) bool {
	listed := func(list []string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			return slices.Contains(chat.ChatIDs, entry) || len(chatname.Match(entry, chat.Names())) > 0
		})
	}
	if chat.Direct {
		return listed(s.Direct) && !listed(s.Exclude)
	}
	return (len(s.Include) == 0 || listed(s.Include)) && !listed(s.Exclude)
}

// Wants reports whether the selection takes a chat, under any name that it has had.
func (a *Archive) Wants(chat Chat) (bool, error) {
	group, _, err := a.Find(chat)
	return err == nil && a.options.Selection.wants(group.seenAs(chat)), err
}
