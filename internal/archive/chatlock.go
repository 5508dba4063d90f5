package archive

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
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
		var changes []lockChange
		if len(matches) > 0 && matches[0].Locked != chat.Locked {
			changes = append(changes, lockChange{matches[0], func(i Identity) Identity { return i.seenAs(chat) }})
		}
		for _, group := range groups {
			follows, err := g.followsLock(group, chat)
			if err != nil {
				return err
			}
			if follows {
				changes = append(changes, lockChange{group, func(i Identity) Identity {
					if i.LockedAs = ""; chat.Locked {
						i.LockedAs = chat.ID
					}
					return i
				}})
			}
		}
		for _, change := range changes {
			if g.Locked(change.group) {
				if err := unhiding(change.group); err != nil {
					return err
				}
			}
			if err := g.setLock(ctx, change, chat.Locked); err != nil {
				return err
			}
		}
	}
	return nil
}

type lockChange struct {
	group    Group
	identify func(Identity) Identity
}

// followsLock reports whether a folder of unknown kind is to be locked or unlocked
// with a chat. Nothing proves that they are one, but they have one name.
func (g *Groups) followsLock(group Group, chat Chat) (bool, error) {
	if !chat.Locked {
		return group.Locked && chat.ID != "" && group.LockedAs == chat.ID, nil
	}
	if group.Locked || len(group.ChatIDs) > 0 || chatname.Visible(group.Name) != chatname.Visible(chat.Name) {
		return false, nil
	}
	kind, err := g.Kind(group)
	return kind == KindUnknown, err
}

func (g *Groups) setLock(ctx context.Context, change lockChange, locked bool) error {
	return disk.Exclusively(ctx, g.options.Dir, func() error {
		group, err := g.Get(change.group.Slug)
		if err != nil {
			return err
		}
		identity := change.identify(group.Identity)
		identity.Locked = locked
		_, err = g.save(group, identity)
		return err
	})
}
