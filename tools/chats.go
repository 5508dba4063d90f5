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
	return text("cursor", maxIDLength, "A nextCursor from the last reply, to get what did not fit in it.")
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
	kind := text("kind", maxIDLength, "Only chats of this kind.")
	kind.schema.Enum, kind.schema.MaxLength = []any{string(store.Direct), string(store.Group), string(store.Self)}, nil
	return Tool{
		Name: "list_chats", Title: "List chats", Effect: Looks,
		Description: "Lists chats in WhatsApp's order, pinned and most recent first, with id, last message, who wrote it and unread count. " +
			"Use it to see what is going on and to get exact names. It opens no chat and marks nothing read. To find one chat by a part of its name, use search_contacts.",
		Schema: takes(integer("limit", 1, maxChats, "How many chats.").byDefault(20), kind,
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
		Description: "Lists every chat that has unread messages, with the count and the last message. Use it for \"anything new?\". " +
			"It opens no chat, so they stay unread.",
		Schema: takes(archivedFlag(), cursorParameter()),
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
		Description: "Finds chats, groups and contacts by a part of their name or number. " +
			"Use it to get the exact name that other tools need, or after chat_not_found. It opens nothing. It does not search messages: archive_search does.",
		Schema: takes(text("query", maxNameLength, "A part of a name or number.").needed(), cursorParameter()),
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
		Description: "Marks a chat unread, so that the user comes back to it. Use it after reading a chat that they should still see. " +
			"It closes the chat if it is open. It does not take back read receipts.",
		Schema: takes(inChat()...),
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
		Description: "Returns a group's description and members, and which are admins. It opens no chat unless source is rows. " +
			"On a chat that is not a group it fails with invalid_argument.",
		Schema: takes(inChat(cursorParameter())...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			return paged(ctx, t.cursorDir(), a.Cursor, maxChats,
				func() (whatsapp.GroupHeading, []whatsapp.Member, error) { return t.client.Group(ctx, a.address()) },
				func(heading whatsapp.GroupHeading, members []whatsapp.Member, next string) result {
					return result{heading, len(members), next, untrusted, members}
				}, t.cursorScope(a.Chat))
		}),
	}
}
