package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

const groupFile = "group.json"

// ErrNoGroup is returned for a slug that is not a group's folder.
var ErrNoGroup = errors.New("the archive has no such group")

// Group is an archived chat.
type Group struct {
	// Slug is its folder, which never changes.
	Slug string `json:"slug"`
	Identity
	// First and Last are its oldest and newest day, empty while it has none.
	First Day `json:"firstDay"`
	Last  Day `json:"lastDay"`
}

// Aliases is all that a chat permission may call the group: its names, its ids and its folder.
func (g Group) Aliases() []string { return slices.Concat(g.Names(), g.ChatIDs, []string{g.Slug + "/"}) }

type groupDocument struct {
	versioned
	Identity
}

type cachedGroup struct {
	folder, document stamp
	group            Group
}

// EveryGroup lists the groups by slug, locked ones too. Its cost does not depend on their age.
func (a *Archive) EveryGroup() ([]Group, error) {
	slugs, err := a.folders()
	if err != nil {
		return nil, err
	}
	var groups []Group
	for _, slug := range slugs {
		group, err := a.Group(slug)
		if err == nil {
			groups = append(groups, group)
		} else if !errors.Is(err, ErrNoGroup) {
			return nil, err
		}
	}
	return groups, nil
}

func (a *Archive) folders() ([]string, error) {
	entries, err := os.ReadDir(a.Dir())
	if err != nil {
		return nil, unlessMissing(err)
	}
	var slugs []string
	for _, entry := range entries {
		isFolder := entry.IsDir()
		if entry.Type() == fs.ModeSymlink {
			target, err := os.Stat(a.path(entry.Name()))
			isFolder = err == nil && target.IsDir()
		}
		if isFolder && checkSlug(entry.Name()) == nil && entry.Name() != "lost+found" {
			slugs = append(slugs, entry.Name())
		}
	}
	return slugs, nil
}

// Group describes the group in one folder.
func (a *Archive) Group(slug string) (Group, error) {
	if err := checkSlug(slug); err != nil {
		return Group{}, fmt.Errorf("%w: %w", ErrNoGroup, err)
	}
	folder, err := stampOf(a.path(slug))
	if err != nil {
		return Group{}, err
	}
	document, err := stampOf(a.path(slug, groupFile))
	if err != nil {
		return Group{}, err
	}
	a.mutex.Lock()
	cached, found := a.groups[slug]
	a.mutex.Unlock()
	if found && cached.folder == folder && cached.document == document {
		return cached.group, nil
	}
	settled := folder.settled()
	group, err := a.loadGroup(slug, folder)
	if err == nil && settled {
		a.mutex.Lock()
		a.groups[slug] = cachedGroup{folder, document, group}
		a.mutex.Unlock()
	}
	return group, err
}

func (a *Archive) loadGroup(slug string, folder stamp) (Group, error) {
	var document groupDocument
	if err := loadJSON(a.path(slug, groupFile), &document); err != nil {
		return Group{}, err
	}
	days, err := a.span(slug, folder)
	if err != nil {
		return Group{}, err
	}
	group := Group{Slug: slug, Identity: document.Identity, First: days.First, Last: days.Last}
	if document.Version == 0 {
		if group.Last == "" {
			return Group{}, fmt.Errorf("%w: %s", ErrNoGroup, slug)
		}
		if group.Identity, err = a.identityFromLines(slug); err != nil {
			return Group{}, err
		}
	}
	if group.Name == "" {
		group.Name = slug
	}
	return group, nil
}
