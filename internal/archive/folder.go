package archive

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/gosimple/slug"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

// Register gives a chat its folder if it has none yet.
func (g *Groups) Register(ctx context.Context, chat Chat) (Group, error) {
	groups, err := g.RegisterAll(ctx, []Chat{chat})
	if err != nil {
		return Group{}, err
	}
	return groups[0], nil
}

// RegisterAll is Register for many chats, with one look at the folders.
func (g *Groups) RegisterAll(ctx context.Context, chats []Chat) (groups []Group, _ error) {
	err := disk.Exclusively(ctx, g.options.Dir, func() error {
		roster, err := g.Roster()
		if err != nil {
			return err
		}
		for _, chat := range chats {
			group, _, err := roster.Find(chat)
			if err == nil {
				group, err = g.save(group, group.seenAs(chat))
			}
			if err != nil {
				return err
			}
			roster.note(group)
			groups = append(groups, group)
		}
		return nil
	})
	return groups, err
}

// save gives a chat its folder, or brings the folder's identity up to date.
// The caller holds the write lock.
func (g *Groups) save(group Group, identity Identity) (Group, error) {
	if reflect.DeepEqual(identity, group.Identity) {
		return group, nil
	}
	group.Identity = identity
	if group.Slug == "" {
		base := slugOf(cmp.Or(identity.Name, strings.Join(identity.ChatIDs, " ")))
		group.Slug = base
		for n := 2; g.taken(group.Slug); n++ {
			group.Slug = fmt.Sprintf("%s-%d", base, n)
		}
	}
	if err := disk.Save(g.options.path(group.Slug, groupFile), groupDocument{disk.Current, identity}); err != nil {
		return Group{}, err
	}
	return group, durable.SyncFolder(g.options.Dir)
}

// taken reports whether a slug is in use. A folder that a crash left without a
// visible file can be used again.
func (g *Groups) taken(slug string) bool {
	entries, err := os.ReadDir(g.options.path(slug))
	if err != nil {
		_, err := os.Lstat(g.options.path(slug))
		return err == nil
	}
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name()[0] != '.' })
}

const maxSlug = 80

func slugOf(name string) string {
	made := slug.Make(name)
	made = strings.Trim(made[:min(len(made), maxSlug)], "-_")
	if made == "" {
		return fmt.Sprintf("group-%.4x", sha256.Sum256([]byte(chatname.Visible(name))))
	}
	if windowsDevice := regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`); windowsDevice.MatchString(made) {
		return made + "-group"
	}
	return made
}
