package archive

import (
	"context"
	"slices"
)

// Groups lists the groups that may be shown. A group under Chat Lock keeps its
// files, but is left out unless Selection.Locked names it.
func (a *Archive) Groups() ([]Group, error) {
	groups, err := a.EveryGroup()
	return slices.DeleteFunc(groups, func(group Group) bool { return a.options.Selection.hides(group.Identity) }), err
}

// RecordLocks notes which of these chats are under Chat Lock now. It makes no
// folder. A group that comes out of hiding gets a gap for what was not stored.
func (a *Archive) RecordLocks(ctx context.Context, chats []Chat) error {
	groups, err := a.EveryGroup()
	if err != nil {
		return err
	}
	for _, chat := range chats {
		matches := groupsOf(chat, groups)
		if len(matches) == 0 || matches[0].Locked == chat.Locked {
			continue
		}
		if err := a.recordLock(ctx, matches[0], chat); err != nil {
			return err
		}
	}
	return nil
}

func (a *Archive) recordLock(ctx context.Context, group Group, chat Chat) error {
	if a.options.Selection.hides(group.Identity) {
		last, found, err := a.LastMessage(group)
		if err == nil && found {
			err = a.RecordGap(ctx, group.Slug, Gap{From: a.Time(last.TS), To: a.Now(), Reason: "the chat was under Chat Lock"})
		}
		if err != nil {
			return err
		}
	}
	return a.exclusively(ctx, func() error {
		current, err := a.Group(group.Slug)
		if err != nil {
			return err
		}
		identity := current.seenAs(chat)
		identity.Locked = chat.Locked
		_, err = a.register(current, identity)
		return err
	})
}
