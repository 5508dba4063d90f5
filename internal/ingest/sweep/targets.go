package sweep

import (
	"errors"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Named returns the groups with these names or folders. One that is not in the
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
	if i := slices.IndexFunc(groups, func(group archive.Group) bool { return group.Slug == name }); i >= 0 {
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
	var lacking []archive.Group
	for _, group := range groups {
		wanted, err := s.Archive.Groups.Wants(archive.Chat{Slug: group.Slug})
		if err != nil {
			return nil, err
		}
		report, err := coverage.Of(s.Archive, archive.Period{}, group)
		if err != nil {
			return nil, err
		}
		if wanted && (len(report.Gaps) > 0 || report.Capture.State != coverage.StateCapturing || !s.Since.IsZero()) {
			lacking = append(lacking, group)
		}
	}
	return lacking, nil
}

// admit applies the archive's selection to a group that was asked for by name.
// The window does not tell a group from a chat with one person: the lists do,
// unless the archive has a group's id for it.
func (s Sweeper) admit(group archive.Group) (archive.Chat, error) {
	chat := archive.Chat{Name: group.Name, Slug: group.Slug}
	mayBeDirect := !slices.ContainsFunc(group.ChatIDs, func(id string) bool { return strings.HasSuffix(id, "@g.us") })
	for _, direct := range []bool{mayBeDirect, false} {
		chat.Direct = direct
		if wanted, err := s.Archive.Groups.Wants(chat); wanted || err != nil {
			return chat, err
		}
	}
	return chat, failure.New(failure.NotAllowed, "WA_MCP_ARCHIVE_INCLUDE, WA_MCP_ARCHIVE_EXCLUDE or WA_MCP_ARCHIVE_DIRECT_CHATS leaves %q out of the archive.", chat.Name)
}
