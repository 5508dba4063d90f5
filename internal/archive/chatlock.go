package archive

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

// List returns the groups that may be shown. A group under Chat Lock keeps its
// files, but is left out unless Selection.Locked names it.
func (g *Groups) List() ([]Group, error) {
	groups, err := g.All()
	return slices.DeleteFunc(groups, g.Locked), err
}

// Locked reports whether Chat Lock hides a group.
func (g *Groups) Locked(group Group) bool { return g.options.Selection.hides(group.Identity) }

// SetLocks notes which of these chats are under Chat Lock now. It makes no
// folder. It calls unhiding before a group comes out of hiding.
func (g *Groups) SetLocks(ctx context.Context, chats []Chat, unhiding func(Group) error) error {
	groups, err := g.All()
	if err != nil {
		return err
	}
	for _, chat := range chats {
		matches, err := g.matching(chat, groups)
		if err != nil {
			return err
		}
		if len(matches) == 0 || matches[0].Locked == chat.Locked {
			continue
		}
		if g.Locked(matches[0]) {
			if err := unhiding(matches[0]); err != nil {
				return err
			}
		}
		if err := g.setLock(ctx, matches[0].Slug, chat); err != nil {
			return err
		}
	}
	return nil
}

func (g *Groups) setLock(ctx context.Context, slug string, chat Chat) error {
	return disk.Exclusively(ctx, g.options.Dir, func() error {
		group, err := g.Get(slug)
		if err != nil {
			return err
		}
		identity := group.seenAs(chat)
		identity.Locked = chat.Locked
		_, err = g.save(group, identity)
		return err
	})
}
