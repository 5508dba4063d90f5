package archive

import (
	"errors"
	"log/slog"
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
	// Locked marks a chat that the tap last saw under Chat Lock.
	Locked bool `json:"locked,omitempty"`
}

// Names is the current name and then the former ones.
func (i Identity) Names() []string { return append([]string{i.Name}, i.FormerNames...) }

// calledNow returns the identity after a sighting under name.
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

// seenAs returns the identity after a sighting. Only an id proves a rename.
func (i Identity) seenAs(chat Chat) Identity {
	if chat.ID != "" || i.Name == "" {
		i = i.calledNow(strings.TrimSpace(chat.Name)).withID(chat.ID)
	}
	i.Direct = i.Direct || chat.Direct
	i.Locked = i.Locked || chat.Locked
	return i
}

// identityFromLines names a folder that another program filled, by its newest
// day that tells. A damaged day must not make the whole archive unreadable.
func (g *Groups) identityFromLines(slug string) (Identity, error) {
	days, err := g.days.List(slug)
	if err != nil {
		return Identity{}, err
	}
	var identity Identity
	for _, day := range slices.Backward(days) {
		packed, plain, err := g.days.content(slug, day)
		if errors.Is(err, errDamaged) {
			slog.Warn("named a group by an earlier day", "error", err)
		} else if err != nil {
			return Identity{}, err
		}
		records := 0
		for _, content := range [][]byte{packed, plain} {
			scanLines(content, func(record *Record, _, _ int) {
				identity = identity.calledNow(record.GroupName).withID(record.ChatID)
				records++
			})
		}
		if records > 0 {
			break
		}
	}
	return identity, nil
}
