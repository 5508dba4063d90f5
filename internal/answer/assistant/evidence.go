package assistant

import (
	"bytes"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
)

// evidence is what the tools took from the archive for one question. It holds
// nothing that came from the model or the asker: no argument, error or note.
type evidence struct {
	// scopes are those of the lookups of messages, and listing that of the list of groups.
	scopes, listing []lookup.Scope
	messages        []lookup.Message
	// texts is all other words from the archive, such as names and links.
	texts []string
	found bool
	// cursors lead to pages that the model has not asked for.
	cursors []string
}

func (e *evidence) add(value any) {
	switch value := value.(type) {
	case lookup.Page:
		e.addScope(value.Scope, value.Count, value.NextCursor)
		e.addMessages(value.Messages)
	case lookup.LinkPage:
		e.addScope(value.Scope, value.Count, value.NextCursor)
		e.addLinks(value.Links)
	case lookup.Digest:
		e.addScope(value.Scope, value.Count, "")
		e.addMessages(value.Top)
		e.addLinks(value.Links)
		for _, tally := range slices.Concat(value.Groups, value.People) {
			e.texts = append(e.texts, tally.Name)
		}
	case lookup.GroupPage:
		e.listing = []lookup.Scope{{Coverage: value.Coverage}}
		for _, group := range value.Groups {
			e.texts = append(append(e.texts, group.Name), group.FormerNames...)
		}
	}
}

func (e *evidence) addScope(scope lookup.Scope, count int, cursor string) {
	e.scopes, e.found = append(e.scopes, scope), e.found || count > 0
	e.texts = append(e.texts, scope.Group, scope.Sender)
	if cursor != "" {
		e.cursors = append(e.cursors, cursor)
	}
}

func (e *evidence) addMessages(messages []lookup.Message) {
	for _, m := range messages {
		e.messages = append(e.messages, m)
		e.texts = append(append(e.texts, m.Texts()...), m.ID, m.Who(), m.AuthorID, m.Group, m.Path)
		if m.ReplyTo != nil {
			e.texts = append(e.texts, m.ReplyTo.Text, m.ReplyTo.Author, m.ReplyTo.ID)
		}
		e.addMessages(m.Before)
		e.addMessages(m.After)
	}
}

func (e *evidence) addLinks(links []lookup.Link) {
	for _, link := range links {
		e.addMessages([]lookup.Message{{ID: link.MessageID, Group: link.Group, Author: link.Author, Date: link.Date, Time: link.Time, Text: link.Text}})
		e.texts = append(e.texts, link.URL)
	}
}

// markCursorsUsed notes that a call's arguments have used the cursors in them.
func (e *evidence) markCursorsUsed(arguments []byte) {
	e.cursors = slices.DeleteFunc(e.cursors, func(cursor string) bool { return bytes.Contains(arguments, []byte(`"`+cursor+`"`)) })
}

func (e *evidence) hasUnreadPages() bool { return len(e.cursors) > 0 }

func (e *evidence) searchedScopes() []lookup.Scope {
	if len(e.scopes) > 0 {
		return e.scopes
	}
	return e.listing
}
