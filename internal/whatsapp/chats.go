package whatsapp

import (
	"cmp"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// ChatQuery says which chats to list. Its zero value is all that are not archived.
type ChatQuery struct {
	// Limit is 0 for no limit.
	Limit    int
	Archived bool
	Unread   bool
	// Only the store can apply Kind and TheyWroteLast.
	Kind          store.Kind
	TheyWroteLast bool
}

func (q ChatQuery) takes(chat store.Chat) bool {
	return chat.Archived == q.Archived && (!q.Unread || chat.Unread > 0) && (q.Kind == "" || chat.Kind == q.Kind) &&
		(!q.TheyWroteLast || (chat.LastFromMe != nil && !*chat.LastFromMe))
}

func first[Item any](items []Item, limit int) []Item {
	return items[:min(cmp.Or(limit, len(items)), len(items))]
}

// Chats lists chats in WhatsApp's order, and opens none.
func (c *Client) Chats(ctx context.Context, query ChatQuery) ([]Chat, store.Source, error) {
	fromStore := func(v *view) ([]Chat, error) {
		chats := slices.DeleteFunc(v.chats.Visible(), func(chat store.Chat) bool { return !query.takes(chat) })
		return v.chats.Records(ctx, first(chats, query.Limit))
	}
	if query.Kind != "" || query.TheyWroteLast {
		chats, err := lookOnly(ctx, c, Address{}, "The chat list's rows show neither a chat's kind nor who wrote last. Call list_chats without kind and theyWroteLast.", fromStore)
		return chats, store.FromStore, err
	}
	return lookOr(ctx, c, Address{}, fromStore, func() ([]Chat, error) { return c.chatsInRows(ctx, query) })
}

func (c *Client) chatsInRows(ctx context.Context, query ChatQuery) ([]Chat, error) {
	return run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
		enough := query.Limit
		if query.Unread {
			enough = 0
		}
		rows, err := w.chats.Chats(ctx, query.Archived, enough)
		chats := slices.DeleteFunc(chatlist.Records(rows), func(chat Chat) bool { return query.Unread && chat.Unread == 0 })
		return first(chats, query.Limit), err
	})
}

// SearchChats returns the chats and contacts with query in their name or number.
func (c *Client) SearchChats(ctx context.Context, query string) ([]Chat, store.Source, error) {
	return lookOr(ctx, c, Address{}, func(v *view) ([]Chat, error) {
		found, err := v.chats.Search(ctx, query)
		if err != nil {
			return nil, err
		}
		return v.chats.Records(ctx, found)
	}, func() ([]Chat, error) {
		return run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
			rows, err := w.chats.Search(ctx, query)
			return chatlist.Records(rows), err
		})
	})
}

// ChatNames returns the title of every chat, hidden ones too, and from the store their ids, and the former
// names of denied ones. It serves only to check the user's own rules, and must never reach an agent.
func (c *Client) ChatNames(ctx context.Context) ([]string, error) {
	names, _, err := lookOr(ctx, c, Address{}, func(v *view) ([]string, error) { return v.chats.AllNames(ctx) }, func() ([]string, error) {
		return run(ctx, c, operation{effect: readsList}, func(w *window) ([]string, error) {
			if err := w.mayScanList(ctx); err != nil {
				return nil, err
			}
			return w.chats.AllNames(ctx)
		})
	})
	return names, err
}

// mayScanList refuses a check that would close the user's search or drawer.
func (w *window) mayScanList(ctx context.Context) error {
	if cost, err := w.chats.CostOfLook(ctx); err != nil || cost == chatlist.Interrupts {
		return cmp.Or(err, session.Moved("the user is searching or has the archived chats open"))
	}
	return nil
}

// ChatsFromBoth lists the same chats from each source, whatever WA_MCP_SOURCE says, for `verify` to
// compare. It opens none. It fails with store_unavailable if the store is not understood.
func (c *Client) ChatsFromBoth(ctx context.Context, limit int, archived bool) (stored, drawn []Chat, err error) {
	drawn, err = run(ctx, c, operation{effect: readsList}, func(w *window) ([]Chat, error) {
		if err := w.mayScanList(ctx); err != nil {
			return nil, err
		}
		rows, err := w.chats.Chats(ctx, archived, limit)
		if err != nil {
			return nil, err
		}
		directory, err := c.rules.WithStore().Directory(ctx, w.session.Page)
		if err == nil {
			chats := slices.DeleteFunc(directory.Visible(), func(chat store.Chat) bool { return chat.Archived != archived })
			stored, err = directory.Records(ctx, first(chats, limit))
		}
		if why, unavailable := store.Unavailable(err); unavailable {
			err = store.ErrUnavailable(why, "The tools use the rows meanwhile.")
		}
		return first(chatlist.Records(rows), limit), err
	})
	return stored, drawn, err
}
