package importer

import (
	"cmp"
	"context"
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
// new chat.
func target(ctx context.Context, into *archive.Archive, options Options, export *chatexport.Export, evidence *archive.Evidence) (_ archive.Chat, _ archive.Group, hints []string, _ error) {
	kind := cmp.Or(options.Kind, evidence.Kind())
	chat := archive.Chat{
		Name: cmp.Or(strings.TrimSpace(options.Chat), export.ChatName()), Slug: options.Into,
		Direct: kind == archive.KindDirect, IsGroup: kind == archive.KindGroup,
	}
	if chat.Name == "" && chat.Slug == "" {
		return chat, archive.Group{}, nil, errors.New("the export does not say which chat it is; name it with --chat")
	}
	groups, err := into.Groups.List()
	if err != nil {
		return chat, archive.Group{}, nil, err
	}
	group, found, err := choose(ctx, into, chat, groups, export, options)
	if failure.KeyOf(err) == failure.ChatAmbiguous {
		err = fmt.Errorf("%w (with --into)", err)
	}
	if err != nil {
		return chat, group, nil, err
	}
	// With signs of both kinds, as from lines pasted into a private chat, one of its days could pass for a group's.
	chat.Direct = chat.Direct || kind == archive.KindUnknown && evidence.MayBeDirect() && !group.IsGroup && len(group.ChatIDs) == 0
	for _, other := range groups {
		if other.Name == export.FileStem() && other.Slug != group.Slug && options.Policy.CanRead(other.Aliases()...) {
			hints = append(hints, fmt.Sprintf("an earlier import was named %q after its file, and may hold these messages too; `whatsapp-mcp archive remove %s` takes it out", other.Name, other.Slug))
		}
	}
	if found {
		chat.Name, chat.Slug = "", group.Slug
		return chat, group, hints, checkKind(into, group, kind, options.Kind != "")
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

// choose finds the chat's folder. Where the kind of the export or of the folder is
// unknown, a name is not enough: one of them could be private and the other a group.
func choose(ctx context.Context, into *archive.Archive, chat archive.Chat, groups []archive.Group, export *chatexport.Export, options Options) (archive.Group, bool, error) {
	if options.Chat == "" {
		chat.Name = archivedName(chat.Name, groups)
	}
	if chat.Slug != "" || chat.Kind() != archive.KindUnknown {
		if group, found, err := into.Groups.Find(chat); found || err != nil {
			return group, found, err
		}
	}
	namesakes, err := into.Groups.Called(chat.Name)
	var unproven []archive.Group
	for _, group := range namesakes {
		kind, err := into.Groups.Kind(group)
		if err != nil {
			return group, false, err
		}
		if kind.Contradicts(chat.Kind()) {
			continue
		}
		same := len(namesakes) == 1 && kind == chat.Kind()
		if !same {
			same, err = sharesMessages(ctx, into, group, export)
		}
		if same || err != nil {
			return group, same, err
		}
		unproven = append(unproven, group)
	}
	switch {
	case len(unproven) == 0 || chat.Kind() != archive.KindUnknown:
	case len(unproven) > 1:
		err = archive.Ambiguous(chat.Name, unproven)
	default:
		err = fmt.Errorf("nothing shows whether this is a group or a direct chat, nor that it is the archive's %q; nothing was imported. Add --group or --direct", chat.Name)
	}
	return archive.Group{}, false, err
}

// archivedName gives back the characters that a name lost by becoming a file's name.
func archivedName(name string, groups []archive.Group) string {
	var similar []string
	for _, group := range groups {
		for _, other := range group.Names() {
			if chatexport.SameButForFileName(other, name) && !slices.Contains(similar, other) {
				similar = append(similar, other)
			}
		}
	}
	if len(similar) == 1 {
		return similar[0]
	}
	return name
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
