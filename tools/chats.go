package tools

import (
	"context"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

const maxChats = 10_000

// Chats is the result of list_chats, get_unread and search_contacts.
type Chats struct {
	Count      int             `json:"count"`
	Source     store.Source    `json:"source,omitempty"`
	TimedOut   *bool           `json:"timedOut,omitempty"`
	NextCursor string          `json:"nextCursor,omitempty"`
	Notice     string          `json:"notice"`
	Chats      []whatsapp.Chat `json:"chats"`
}

// A chat's row and a reply's quote can hold the whole of a long message.
const previewRunes = 300

func asPreview(text *string) *string {
	if text == nil {
		return nil
	}
	return new(printable.Preview(*text, previewRunes))
}

func shortened(chat whatsapp.Chat) whatsapp.Chat {
	chat.LastMessage = asPreview(chat.LastMessage)
	chat.Draft = printable.Preview(chat.Draft, previewRunes)
	return chat
}

func (c Chats) forModel() any {
	c.Chats = slices.Clone(c.Chats)
	for i, chat := range c.Chats {
		c.Chats[i] = shortened(chat)
	}
	return c
}

func cursorParameter() parameter {
	return text("cursor", maxIDLength, "A nextCursor.")
}

func archivedFlag() parameter { return flag("archived", "Look at the archived chats instead.") }

// pageOfChats returns what fits of a fresh list or, given a cursor, of a stored one.
func (t windowTools) pageOfChats(ctx context.Context, from string, list func() ([]whatsapp.Chat, store.Source, error)) (any, error) {
	return paged(ctx, t.cursorDir(), from, maxChats,
		func() (store.Source, []whatsapp.Chat, error) {
			chats, source, err := list()
			return source, chats, err
		},
		func(source store.Source, chats []whatsapp.Chat, next string) Chats {
			return Chats{Count: len(chats), Source: source, NextCursor: next, Notice: untrusted, Chats: chats}
		}, t.cursorScope(""))
}

func (t windowTools) listChats() Tool {
	type arguments struct {
		whatsapp.ChatQuery
		Cursor string
	}
	kind := text("kind", maxIDLength, "")
	kind.schema.Enum, kind.schema.MaxLength = []any{string(store.Direct), string(store.Group), string(store.Self)}, nil
	return Tool{
		Name: "list_chats", Title: "List chats", Effect: Looks,
		Description: "Use it to see what is going on: chats in WhatsApp's order, with id, last message, its author and unread count. Marks nothing read.",
		Schema: takes(integer("limit", 1, maxChats, "").byDefault(20), kind,
			flag("theyWroteLast", "Only chats whose last message is not the user's: who is waiting for an answer."), archivedFlag(), cursorParameter()),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			return t.pageOfChats(ctx, a.Cursor, func() ([]whatsapp.Chat, store.Source, error) { return t.client.Chats(ctx, a.ChatQuery) })
		}),
	}
}

func (t windowTools) getUnread() Tool {
	type arguments struct {
		Archived bool
		Cursor   string
	}
	return Tool{
		Name: "get_unread", Title: "List unread chats", Effect: Looks,
		Description: "Use it for \"anything new?\": every chat with unread messages, and its last one. They stay unread.",
		Schema:      takes(archivedFlag(), cursorParameter()),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			return t.pageOfChats(ctx, a.Cursor, func() ([]whatsapp.Chat, store.Source, error) {
				return t.client.Chats(ctx, whatsapp.ChatQuery{Unread: true, Archived: a.Archived})
			})
		}),
	}
}

func (t windowTools) searchContacts() Tool {
	type arguments struct{ Query, Cursor string }
	return Tool{
		Name: "search_contacts", Title: "Search chats and contacts", Effect: Looks,
		Description: "Use it for a chat's or contact's exact name, or after chat_not_found. It opens nothing and does not search messages.",
		Schema:      takes(text("query", maxNameLength, "A part of a name or number.").needed(), cursorParameter()),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			query := strings.Join(strings.Fields(a.Query), " ")
			if query == "" {
				return nil, failure.New(failure.InvalidArgument, "query is blank.")
			}
			return t.pageOfChats(ctx, a.Cursor, func() ([]whatsapp.Chat, store.Source, error) { return t.client.SearchChats(ctx, query) })
		}),
	}
}

func (t windowTools) markUnread() Tool {
	type result struct {
		Chat   string `json:"chat"`
		Unread int    `json:"unread"`
	}
	return Tool{
		Name: "mark_unread", Title: "Mark a chat unread", Effect: Edits,
		Description: "Use it after opening a chat that the user should come back to. It does not take back read receipts.",
		Schema:      takes(inChat()...),
		run: handle(func(ctx context.Context, a chatArguments) (any, error) {
			chat, err := t.client.MarkUnread(ctx, a.address())
			return result{chat.Name, chat.Unread}, err
		}),
	}
}

func (t windowTools) groupInfo() Tool {
	type arguments struct {
		chatArguments
		Cursor string
	}
	type result struct {
		whatsapp.GroupHeading
		Count      int               `json:"count"`
		NextCursor string            `json:"nextCursor,omitempty"`
		Notice     string            `json:"notice"`
		Members    []whatsapp.Member `json:"members"`
	}
	return Tool{
		Name: "get_group_info", Title: "Group members and description", Effect: Opens,
		Description: "Use it for a group's description, members and admins. Marks nothing read unless source is rows.",
		Schema:      takes(inChat(cursorParameter())...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			return paged(ctx, t.cursorDir(), a.Cursor, maxChats,
				func() (whatsapp.GroupHeading, []whatsapp.Member, error) { return t.client.Group(ctx, a.address()) },
				func(heading whatsapp.GroupHeading, members []whatsapp.Member, next string) result {
					return result{heading, len(members), next, untrusted, members}
				}, t.cursorScope(a.Chat))
		}),
	}
}
