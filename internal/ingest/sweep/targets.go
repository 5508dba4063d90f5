package sweep

import (
	"errors"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Named returns the groups with these names, folders, ids or numbers. One that is not in the
// archive yet has a name and no Slug.
func (s Sweeper) Named(names []string) ([]archive.Group, error) {
	groups, err := s.Archive.Groups.List()
	if err != nil {
		return nil, err
	}
	targets := make([]archive.Group, len(names))
	for i, name := range names {
		if targets[i], err = choose(name, groups); err != nil {
			return nil, err
		}
	}
	return targets, nil
}

func choose(name string, groups []archive.Group) (archive.Group, error) {
	if i := slices.IndexFunc(groups, func(group archive.Group) bool {
		return group.Slug == name || slices.Contains(group.ChatIDs, chatname.Key(name))
	}); i >= 0 {
		return groups[i], nil
	}
	matches := called(name, groups)
	switch len(matches) {
	case 0:
		return archive.Group{Identity: archive.Identity{Name: name}}, nil
	case 1:
		return matches[0], nil
	}
	return archive.Group{}, archive.Ambiguous(name, matches)
}

func called(name string, groups []archive.Group) (matches []archive.Group) {
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = group.Name
	}
	for _, i := range chatname.Match(name, names) {
		matches = append(matches, groups[i])
	}
	return matches
}

var errNoGroups = errors.New("the archive has no groups yet, and the chat list does not show which chats are groups: name the ones to sweep")

// Lacking returns the archived groups that may lack messages: those with a gap
// or, unless the tap is capturing, all of them.
func (s Sweeper) Lacking() ([]archive.Group, error) {
	groups, err := s.Archive.Groups.List()
	if err != nil {
		return nil, err
	}
	if len(groups) == 0 {
		return nil, errNoGroups
	}
	snapshot, err := coverage.Load(s.Archive)
	if err != nil {
		return nil, err
	}
	var lacking []archive.Group
	for _, group := range groups {
		if snapshot.Health.State == coverage.StateCapturing && s.Since.IsZero() && len(coverage.Fillable(snapshot.Of(archive.Period{}, group).Gaps)) == 0 {
			continue
		}
		kind, err := s.storedKind(group)
		if err == nil {
			err = s.admit(group, kind)
		}
		if err == nil {
			lacking = append(lacking, group)
		} else if failure.KeyOf(err) != failure.NotAllowed {
			return nil, err
		}
	}
	return lacking, nil
}
