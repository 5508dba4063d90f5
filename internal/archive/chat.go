package archive

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Chat is what a source knows of the chat that it saw: an id, a name or both.
type Chat struct {
	ID, Name string
	// Direct marks a chat with one person.
	Direct bool
	// Locked marks a chat under WhatsApp's Chat Lock. Only the tap can tell.
	Locked bool
	// Slug, when set, chooses an existing folder outright.
	Slug string
}

// Find returns the group that a chat's messages go to, if it has one yet. A
// name that two groups share is a chat_ambiguous failure.
func (g *Groups) Find(chat Chat) (_ Group, found bool, _ error) {
	if chat.Slug != "" {
		group, err := g.Get(chat.Slug)
		return group, err == nil, err
	}
	groups, err := g.All()
	if err != nil {
		return Group{}, false, err
	}
	groups = groupsOf(chat, groups)
	switch {
	case len(groups) == 0:
		return Group{}, false, nil
	case len(groups) == 1 || chat.ID != "":
		return groups[0], true, nil
	}
	return Group{}, false, Ambiguous(chat.Name, groups)
}

// Ambiguous is the failure for a name that several groups have.
func Ambiguous(name string, groups []Group) error {
	var slugs []string
	for _, group := range groups {
		slugs = append(slugs, group.Slug)
	}
	return failure.New(failure.ChatAmbiguous, "%d archived groups are called %q; name one by its folder: %s",
		len(groups), name, strings.Join(slugs, ", ")).With("candidates", slugs)
}

// groupsOf matches by id, else by current name, else by former name.
func groupsOf(chat Chat, groups []Group) []Group {
	name := chatname.Visible(chat.Name)
	called := func(other string) bool { return name != "" && chatname.Visible(other) == name }
	for _, fits := range []func(Group) bool{
		func(group Group) bool { return slices.Contains(group.ChatIDs, chat.ID) },
		func(group Group) bool { return called(group.Name) && (chat.ID == "" || len(group.ChatIDs) == 0) },
		func(group Group) bool { return chat.ID == "" && slices.ContainsFunc(group.FormerNames, called) },
	} {
		if fitting := slices.DeleteFunc(slices.Clone(groups), func(group Group) bool { return !fits(group) }); len(fitting) > 0 {
			return fitting
		}
	}
	return nil
}
