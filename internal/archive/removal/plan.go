package removal

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Find picks the one group that has this whole name, this id or, with a slash after it, this folder.
func Find(wanted string, groups []archive.Group) (archive.Group, error) {
	var names []string
	for _, group := range groups {
		if wanted == group.Slug+"/" || slices.Contains(group.ChatIDs, wanted) {
			return group, nil
		}
		names = append(names, group.Name)
	}
	matches := chatname.Match(wanted, names)
	if len(matches) == 1 {
		return groups[matches[0]], nil
	}
	var folders []string
	for i, group := range groups {
		if slices.Contains(matches, i) || len(matches) == 0 && (wanted == group.Slug || slices.Contains(chatname.Near(wanted, names), group.Name)) {
			folders = append(folders, fmt.Sprintf("%s/ for %q", group.Slug, group.Name))
		}
	}
	hint := "`whatsapp-mcp archive status` lists them"
	if len(folders) > 0 {
		hint = "give " + strings.Join(folders, ", or ")
	}
	if len(matches) > 1 {
		return archive.Group{}, failure.New(failure.ChatAmbiguous, "several archived chats are called %q; %s", wanted, hint)
	}
	return archive.Group{}, failure.New(failure.ChatNotFound, "no archived chat has the whole name %q; %s", wanted, hint)
}

// Plan is what the removal of a group would delete.
type Plan struct {
	archive.Group
	Messages int `json:"messages"`
	// DamagedDays cannot be read, so their messages are not counted, and files that only they name stay.
	DamagedDays int `json:"damagedDays,omitempty"`
	// Files and Bytes count the attachments that go. SharedFiles stay, because another chat has them too.
	Files       int   `json:"files"`
	Bytes       int64 `json:"bytes"`
	SharedFiles int   `json:"sharedFiles"`

	digests []string
	scanner *scanner
}

// Prepare changes nothing.
func Prepare(ctx context.Context, a *archive.Archive, group archive.Group) (*Plan, error) {
	if target, err := os.Readlink(a.Path(group.Slug)); err == nil {
		return nil, fmt.Errorf("%s is a link, and nothing outside the archive is deleted; move %s to its place first", a.Path(group.Slug), target)
	}
	plan := &Plan{Group: group, scanner: &scanner{a, map[string]scanned{}}}
	days, err := a.Days.List(group.Slug)
	if err != nil {
		return nil, err
	}
	for _, day := range days {
		log, err := a.Days.Read(group.Slug, day)
		if plan.Messages += len(log.Records); err != nil {
			plan.DamagedDays++
		}
	}
	if plan.digests, plan.SharedFiles, err = plan.scanner.split(ctx, group.Slug); err != nil {
		return nil, err
	}
	for _, digest := range plan.digests {
		file, found, err := a.Files.Find(digest)
		if err != nil {
			return nil, err
		}
		if found {
			plan.Files, plan.Bytes = plan.Files+1, plan.Bytes+file.Size
		}
	}
	return plan, nil
}

// BackupFilter lists what a backup may hold of the group, for rclone's --include-from.
func (p *Plan) BackupFilter() string {
	slug := regexp.QuoteMeta(p.Slug)
	patterns := []string{"/" + slug + "/**", "/.replaced/*/" + slug + "/**"}
	for _, digest := range p.digests {
		path, _ := archive.FilePath(digest)
		patterns = append(patterns, "/"+path)
	}
	return strings.Join(patterns, "\n") + "\n"
}
