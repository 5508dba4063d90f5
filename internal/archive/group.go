package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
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

// Identity is what a group is known by.
type Identity struct {
	Name        string   `json:"name"`
	FormerNames []string `json:"formerNames,omitempty"`
	ChatIDs     []string `json:"chatIds,omitempty"`
	// Direct marks a chat with one person.
	Direct bool `json:"direct,omitempty"`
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

type groupDocument struct {
	versioned
	Identity
}

type cachedGroup struct {
	folder, document stamp
	group            Group
}

// Groups lists every group by slug. Its cost does not depend on their age.
func (a *Archive) Groups() ([]Group, error) {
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

// daySpan is a folder's first and last day as of the folder's change time.
type daySpan struct {
	Modified    int64
	First, Last Day
}

// span lists a folder only if a file came or went since any process last did.
func (a *Archive) span(slug string, folder stamp) (daySpan, error) {
	path := a.path(CacheFolder, slug+".span")
	var span daySpan
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &span) == nil && span.Modified == folder.modified {
		return span, nil
	}
	settled := folder.settled()
	days, err := a.Days(slug)
	if err != nil || len(days) == 0 {
		return daySpan{}, err
	}
	span = daySpan{folder.modified, days[0], days[len(days)-1]}
	if settled {
		content, err := json.Marshal(span)
		if err = errors.Join(err, os.MkdirAll(a.path(CacheFolder), privateFolder), os.WriteFile(path, content, privateFile)); err != nil {
			slog.Debug("a read-only archive is listed anew by each process", "error", err)
		}
	}
	return span, nil
}

// identityFromLines names a folder that another program filled, by its newest
// day that tells. A damaged day must not make the whole archive unreadable.
func (a *Archive) identityFromLines(slug string) (Identity, error) {
	days, err := a.Days(slug)
	if err != nil {
		return Identity{}, err
	}
	var identity Identity
	for _, day := range slices.Backward(days) {
		packed, plain, err := a.dayContent(slug, day)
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
