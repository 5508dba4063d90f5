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
	// Direct marks a chat with one person, and IsGroup a group. If neither is
	// set, only the id can tell.
	Direct, IsGroup bool
	// Locked marks a chat under WhatsApp's Chat Lock. Only the tap can tell.
	Locked bool
	// Slug, when set, chooses an existing folder outright.
	Slug string
}

// Kind is what the source knows the chat to be.
func (c Chat) Kind() Kind {
	if kind := soleKind(c.IsGroup, c.Direct); kind != KindUnknown {
		return kind
	}
	return KindOfIDs(c.ID)
}

// Find returns the group that a chat's messages go to, if it has one yet. A
// name that two groups share is a chat_ambiguous failure.
func (g *Groups) Find(chat Chat) (_ Group, found bool, _ error) {
	if chat.Slug != "" {
		group, err := g.Get(chat.Slug)
		return group, err == nil, err
	}
	if slug, seen := g.slugs.Load(chat.ID); seen {
		if group, err := g.Get(slug.(string)); err == nil && slices.Contains(group.ChatIDs, chat.ID) {
			return group, true, nil
		}
	}
	roster, err := g.Roster()
	if err != nil {
		return Group{}, false, err
	}
	return roster.Find(chat)
}

// Roster is the groups at one moment. It finds many chats with one look at the folders.
type Roster struct {
	owner  *Groups
	groups []Group
}

// Roster looks at the folders.
func (g *Groups) Roster() (Roster, error) {
	groups, err := g.All()
	return Roster{g, groups}, err
}

// note keeps the roster true after the holder of the write lock has saved a group.
func (r *Roster) note(group Group) {
	if at := slices.IndexFunc(r.groups, func(known Group) bool { return known.Slug == group.Slug }); at >= 0 {
		r.groups[at] = group
	} else {
		r.groups = append(r.groups, group)
	}
}

// Find is Groups.Find for a chat without a Slug.
func (r Roster) Find(chat Chat) (_ Group, found bool, _ error) {
	groups, err := r.owner.matching(chat, r.groups)
	if len(groups) > 0 && slices.Contains(groups[0].ChatIDs, chat.ID) {
		r.owner.slugs.Store(chat.ID, groups[0].Slug)
	}
	switch {
	case len(groups) == 0:
		return Group{}, false, err
	case len(groups) == 1 || chat.ID != "":
		return groups[0], true, nil
	}
	return Group{}, false, Ambiguous(chat.Name, groups)
}

// Called returns the chats of any kind that have a name or, if none does, that had it.
func (g *Groups) Called(name string) ([]Group, error) {
	groups, err := g.All()
	if err != nil {
		return nil, err
	}
	return g.matching(Chat{Name: name}, groups)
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

// matching finds a chat's groups by id, else by current name, else by former
// name. A name never joins a chat of known kind with one that may be of the other kind.
func (g *Groups) matching(chat Chat, groups []Group) (matches []Group, _ error) {
	if i := slices.IndexFunc(groups, func(group Group) bool { return slices.Contains(group.ChatIDs, chat.ID) }); i >= 0 {
		return groups[i : i+1], nil
	}
	name := chatname.Visible(chat.Name)
	called := func(other string) bool { return name != "" && chatname.Visible(other) == name }
	for _, fits := range []func(Group) bool{
		func(group Group) bool { return (chat.ID == "" || len(group.ChatIDs) == 0) && called(group.Name) },
		func(group Group) bool { return chat.ID == "" && slices.ContainsFunc(group.FormerNames, called) },
	} {
		for _, group := range groups {
			if !fits(group) {
				continue
			}
			kind, err := g.Kind(group)
			if err != nil {
				return nil, err
			}
			if chat.Kind() == KindUnknown || kind == chat.Kind() || kind == KindUnknown && group.Last == "" {
				matches = append(matches, group)
			}
		}
		if len(matches) > 0 {
			break
		}
	}
	return matches, nil
}
