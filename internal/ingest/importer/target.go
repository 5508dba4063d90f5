package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

// target returns the chat to write to, and its group so far, which is zero for a
// new chat. suggested is the kind that the export's messages suggest.
func target(into *archive.Archive, options Options, exportName string, suggested archive.Kind) (_ archive.Chat, _ archive.Group, hints []string, _ error) {
	kind := cmp.Or(options.Kind, suggested)
	chat := archive.Chat{
		Name: cmp.Or(strings.TrimSpace(options.Chat), exportName), Slug: options.Into,
		Direct: kind == archive.KindDirect, IsGroup: kind == archive.KindGroup,
	}
	if chat.Name == "" && chat.Slug == "" {
		return chat, archive.Group{}, nil, errors.New("the export does not say which chat it is; name it with --chat")
	}
	groups, err := into.Groups.List()
	if err != nil {
		return chat, archive.Group{}, nil, err
	}
	group, found, err := find(into, chat, groups, options.Chat == "")
	if failure.KeyOf(err) == failure.ChatAmbiguous {
		err = fmt.Errorf("%w (with --into)", err)
	}
	if err != nil {
		return chat, group, nil, err
	}
	if found {
		chat.Name, chat.Slug = "", group.Slug
		return chat, group, nil, checkKind(into, group, kind, options.Kind != "")
	}
	// A name that is only similar gets a hint and a folder of its own. A folder can
	// be deleted, but two merged chats cannot be taken apart again.
	for _, group := range groups {
		if (group.Slug == chat.Name || chatname.Loose(group.Name) == chatname.Loose(chat.Name)) && options.Policy.CanRead(group.Aliases()...) {
			hints = append(hints, fmt.Sprintf("%q was taken for another chat than %q; if they are one, delete the new folder and import with --into %s", chat.Name, group.Name, group.Slug))
		}
	}
	return chat, archive.Group{}, hints, nil
}

// find also knows a name that lost characters by becoming a file's name.
func find(into *archive.Archive, chat archive.Chat, groups []archive.Group, fromFileName bool) (archive.Group, bool, error) {
	group, found, err := into.Groups.Find(chat)
	if found || err != nil || !fromFileName {
		return group, found, err
	}
	similar := slices.DeleteFunc(slices.Clone(groups), func(group archive.Group) bool {
		return !slices.ContainsFunc(group.Names(), func(name string) bool { return chatexport.SameButForFileName(name, chat.Name) })
	})
	if len(similar) != 1 {
		return archive.Group{}, false, nil
	}
	kind, err := into.Groups.Kind(similar[0])
	return similar[0], !kind.Contradicts(chat.Kind()), err
}

// checkKind refuses to mix a group with a direct chat. The user may correct a
// folder's kind, unless its id proves it.
func checkKind(into *archive.Archive, group archive.Group, kind archive.Kind, given bool) error {
	if proven := archive.KindOfIDs(group.ChatIDs...); proven.Contradicts(kind) && given {
		return fmt.Errorf("--%s does not fit %q, whose id shows the other kind of chat; nothing was imported", kind, group.Name)
	}
	stored, err := into.Groups.Kind(group)
	if err == nil && stored.Contradicts(kind) && !given {
		err = fmt.Errorf("the export looks like a %s chat, but %q is a %s chat; nothing was imported. If they are one chat, add --%[3]s", kind, group.Name, stored)
	}
	return err
}
