package sweep

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// admit refuses a chat that the archive's selection leaves out, before it is
// opened. If its kind is unknown, it is enough that one kind would be taken.
func (s Sweeper) admit(group archive.Group, kind archive.Kind) error {
	for _, candidate := range []archive.Kind{archive.KindGroup, archive.KindDirect} {
		if !candidate.Contradicts(kind) {
			if wanted, err := s.Archive.Groups.Wants(chatOf(group, candidate)); wanted || err != nil {
				return err
			}
		}
	}
	if kind == archive.KindDirect {
		return failure.New(failure.NotAllowed,
			"%q is a direct chat, so nothing was stored. It is archived only if WA_MCP_ARCHIVE_DIRECT_CHATS names it and WA_MCP_ARCHIVE_EXCLUDE does not.", group.Name)
	}
	return failure.New(failure.NotAllowed, "WA_MCP_ARCHIVE_INCLUDE, WA_MCP_ARCHIVE_EXCLUDE or Chat Lock leaves %q out of the archive.", group.Name)
}

func chatOf(group archive.Group, kind archive.Kind) archive.Chat {
	return archive.Chat{Name: group.Name, Slug: group.Slug, Direct: kind == archive.KindDirect, IsGroup: kind == archive.KindGroup}
}

// storedKind is the kind of chat that a folder takes its messages from.
func (s Sweeper) storedKind(group archive.Group) (archive.Kind, error) {
	if kind := archive.KindOfIDs(group.ChatIDs...); kind != archive.KindUnknown || group.Slug == "" {
		return kind, nil
	}
	return s.Archive.Groups.Kind(group)
}

// kindInWindow looks at the chat's info drawer, since its rows need not show
// its kind. It fails for a chat that must not go into the group's folder.
func (s Sweeper) kindInWindow(ctx context.Context, group archive.Group, last archive.Record, stored archive.Kind) (archive.Kind, error) {
	kind := archive.KindGroup
	err := s.withAddress(group, last, func(address whatsapp.Address) error {
		_, _, err := s.Window.Group(ctx, address)
		if failure.KeyOf(err) == failure.InvalidArgument {
			kind, err = archive.KindDirect, nil
		}
		return err
	})
	if err != nil {
		return kind, err
	}
	if kind.Contradicts(stored) {
		return kind, failure.New(failure.ChatNotFound, "The chat called %q is a %s chat and the archived one is not, so nothing was stored.", group.Name, kind)
	}
	return kind, s.admit(group, kind)
}
