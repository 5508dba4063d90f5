package lookup

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// findGroup picks the group that wanted names. groups holds no hidden one, so a hidden
// group gets the same answer as one that does not exist.
func findGroup(wanted string, groups []archive.Group) (archive.Group, error) {
	slug, isFolder := strings.CutSuffix(wanted, "/")
	rate := nameRater(wanted)
	found := bestRated(groups, func(group archive.Group) int {
		if isFolder && group.Slug == slug || slices.Contains(group.ChatIDs, wanted) || slices.Contains(group.ChatIDs, chatname.Key(wanted)) {
			return 2*fitsExactly + 1
		}
		// A former name counts for a little less than the present one.
		rating := 2 * rate(group.Name)
		for _, former := range group.FormerNames {
			rating = max(rating, 2*rate(former)-1)
		}
		if group.Slug == wanted {
			return max(rating, 2*fitsFolded)
		}
		return rating
	})
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		candidates := groupLabels(found)
		return archive.Group{}, failure.New(failure.ChatAmbiguous, "%q fits several archived groups: %s. Name one of them.", wanted, quoted(candidates)).
			With("argument", "group").With("candidates", candidates)
	}
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = Clip(group.Name, maxName)
	}
	near := chatname.Near(wanted, names)
	return archive.Group{}, failure.New(failure.ChatNotFound, "The archive has no group called %q.%s archive_groups lists them.", wanted, nearNamesHint(near)).
		With("argument", "group").With("near", near)
}

// groupLabels gives what to pass to get each group: its name or, among namesakes, its folder.
func groupLabels(groups []archive.Group) []string {
	var labels []string
	for i, group := range groups[:min(len(groups), maxCandidates)] {
		labels = append(labels, Clip(group.Name, maxName))
		if slices.ContainsFunc(groups, func(other archive.Group) bool { return other.Slug != group.Slug && other.Name == group.Name }) {
			labels[i] = group.Slug + "/"
		}
	}
	return labels
}
