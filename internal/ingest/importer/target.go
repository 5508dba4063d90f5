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

// target returns the chat to write to and its group so far, which is zero for a
// new one. A name that is only like a group's gets a hint and a folder of its
// own: a folder can be deleted, but two groups cannot be taken apart again.
func target(into *archive.Archive, options Options, exportName string) (_ archive.Chat, _ archive.Group, hints []string, _ error) {
	chat := archive.Chat{Name: cmp.Or(strings.TrimSpace(options.Chat), exportName), Slug: options.Into}
	if chat.Name == "" && chat.Slug == "" {
		return chat, archive.Group{}, nil, errors.New("the export does not say which chat it is; name it with --chat")
	}
	group, found, err := into.Groups.Find(chat)
	if failure.KeyOf(err) == failure.ChatAmbiguous {
		err = fmt.Errorf("%w (with --into)", err)
	}
	if found || err != nil {
		return archive.Chat{Slug: group.Slug}, group, nil, err
	}
	groups, err := into.Groups.List()
	if err != nil {
		return chat, archive.Group{}, nil, err
	}
	sameFile := slices.DeleteFunc(slices.Clone(groups), func(group archive.Group) bool {
		return !slices.ContainsFunc(group.Names(), func(name string) bool { return chatexport.SameButForFileName(name, chat.Name) })
	})
	if options.Chat == "" && len(sameFile) == 1 {
		return archive.Chat{Slug: sameFile[0].Slug}, sameFile[0], nil, nil
	}
	for _, group := range groups {
		if group.Slug == chat.Name || chatname.Loose(group.Name) == chatname.Loose(chat.Name) {
			hints = append(hints, fmt.Sprintf("%q was taken for another group than %q; if they are one, delete the new folder and import with --into %s", chat.Name, group.Name, group.Slug))
		}
	}
	return chat, archive.Group{}, hints, nil
}
