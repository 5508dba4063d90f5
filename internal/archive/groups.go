package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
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
	disk.Versioned
	Identity
}

// FolderError is a folder that cannot be read. Nothing then tells whose chat it
// is, so the text leaves the folder's name out. Cause names it.
type FolderError struct {
	dir, slug string
	Cause     error
}

func (e FolderError) Error() string {
	return strings.ReplaceAll(e.Cause.Error(), filepath.Join(e.dir, e.slug), filepath.Join(e.dir, "*")) +
		" (`whatsapp-mcp archive status` names the folder while WA_MCP_DENY_CHATS and WA_MCP_READ_CHATS are empty)"
}

func (e FolderError) Unwrap() error { return e.Cause }

// Groups knows which chat is in which folder.
type Groups struct {
	options Options
	days    *Days

	// slugs has the folder in which each chat id was last found.
	slugs sync.Map

	mutex sync.Mutex
	cache map[string]cachedGroup
}

type cachedGroup struct {
	folder, document disk.Stamp
	group            Group
}

// Folders lists the slug of every folder that may hold a group, even a damaged one.
func (g *Groups) Folders() ([]string, error) { return g.options.folders() }

// All returns the groups by slug, locked ones too. Its cost does not depend on their age.
func (g *Groups) All() ([]Group, error) {
	slugs, err := g.options.folders()
	if err != nil {
		return nil, err
	}
	var groups []Group
	for _, slug := range slugs {
		group, err := g.Get(slug)
		if err == nil {
			groups = append(groups, group)
		} else if !errors.Is(err, ErrNoGroup) {
			return nil, FolderError{g.options.Dir, slug, err}
		}
	}
	return groups, nil
}

// folders lists the folders that may hold a group.
func (o Options) folders() ([]string, error) {
	entries, err := os.ReadDir(o.Dir)
	if err != nil {
		return nil, disk.UnlessMissing(err)
	}
	var slugs []string
	for _, entry := range entries {
		isFolder := entry.IsDir()
		if entry.Type() == fs.ModeSymlink {
			target, err := os.Stat(o.path(entry.Name()))
			isFolder = err == nil && target.IsDir()
		}
		if isFolder && checkSlug(entry.Name()) == nil && entry.Name() != "lost+found" {
			slugs = append(slugs, entry.Name())
		}
	}
	return slugs, nil
}

// Get describes the group in one folder.
func (g *Groups) Get(slug string) (Group, error) {
	if err := checkSlug(slug); err != nil {
		return Group{}, fmt.Errorf("%w: %w", ErrNoGroup, err)
	}
	folder, err := disk.StampOf(g.options.path(slug))
	if err != nil {
		return Group{}, err
	}
	document, err := disk.StampOf(g.options.path(slug, groupFile))
	if err != nil {
		return Group{}, err
	}
	g.mutex.Lock()
	cached, found := g.cache[slug]
	g.mutex.Unlock()
	if found && cached.folder == folder && cached.document == document {
		return cached.group, nil
	}
	settled := folder.Settled()
	group, err := g.load(slug, folder)
	if err == nil && settled {
		g.mutex.Lock()
		g.cache[slug] = cachedGroup{folder, document, group}
		g.mutex.Unlock()
	}
	return group, err
}

func (g *Groups) load(slug string, folder disk.Stamp) (Group, error) {
	var document groupDocument
	if err := disk.Load(g.options.path(slug, groupFile), &document); err != nil {
		return Group{}, err
	}
	days, err := g.span(slug, folder)
	if err != nil {
		return Group{}, err
	}
	group := Group{Slug: slug, Identity: document.Identity, First: days.First, Last: days.Last}
	if document.Version == 0 && group.Last == "" {
		return Group{}, fmt.Errorf("%w: %s", ErrNoGroup, slug)
	}
	if group.Name == "" {
		if group.Identity, err = g.identityFromLines(slug, group.Identity); err != nil {
			return Group{}, err
		}
	}
	group.Name = cmp.Or(group.Name, slug)
	return group, nil
}
