package archive

import (
	"slices"
	"strings"
)

// Identity is what a group is known by.
type Identity struct {
	Name        string   `json:"name"`
	FormerNames []string `json:"formerNames,omitempty"`
	ChatIDs     []string `json:"chatIds,omitempty"`
	// Direct marks a chat with one person.
	Direct bool `json:"direct,omitempty"`
	// IsGroup marks a chat that the user, the window or an export showed to be a
	// group. Ask Groups.Kind, which also weighs the ids and the messages.
	IsGroup bool `json:"isGroup,omitempty"`
	// Locked marks a chat that the tap last saw under Chat Lock.
	Locked bool `json:"locked,omitempty"`
	// LockedAs is the id of the locked chat that a folder of unknown kind is named like.
	LockedAs string `json:"lockedAs,omitempty"`
}

// Names is the current name and then the former ones.
func (i Identity) Names() []string { return append([]string{i.Name}, i.FormerNames...) }

// calledNow returns the identity after the chat was seen under name.
func (i Identity) calledNow(name string) Identity {
	if name == "" || name == i.Name {
		return i
	}
	if i.Name != "" {
		i.FormerNames = slices.DeleteFunc(i.Names(), func(former string) bool { return former == name })
	}
	i.Name = name
	return i
}

func (i Identity) withID(id string) Identity {
	if id != "" && !slices.Contains(i.ChatIDs, id) {
		i.ChatIDs = append(slices.Clone(i.ChatIDs), id)
	}
	return i
}

// seenAs returns the identity after a source saw the chat. Only an id proves a rename.
func (i Identity) seenAs(chat Chat) Identity {
	if chat.ID != "" || i.Name == "" {
		i = i.calledNow(strings.TrimSpace(chat.Name)).withID(chat.ID)
	}
	if chat.Direct || chat.IsGroup {
		i.Direct, i.IsGroup = chat.Direct, chat.IsGroup
	}
	i.Locked = i.Locked || chat.Locked
	return i
}

// identityFromLines completes the identity of a folder whose group.json is
// missing or has no name, from the newest day that has a name.
func (g *Groups) identityFromLines(slug string, identity Identity) (Identity, error) {
	days, err := g.days.List(slug)
	var summaries []DaySummary
	if g.options.AllNames {
		summaries, err = g.days.Summaries(slug)
	} else {
		for _, day := range slices.Backward(days) {
			if summaries = []DaySummary{g.days.summarize(DayFile{Slug: slug, Day: day})}; summaries[0].Identity.Name != "" {
				break
			}
		}
	}
	for _, day := range summaries {
		for _, name := range slices.Backward(day.Identity.Names()) {
			identity = identity.calledNow(name)
		}
		for _, id := range day.Identity.ChatIDs {
			identity = identity.withID(id)
		}
	}
	return identity, err
}
