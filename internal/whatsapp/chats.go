package whatsapp

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The kinds of jsbundle.ChatRow that can be opened.
const (
	chatRow    = "chat"
	contactRow = "contact"
)

// Chat is the contract's record.
type Chat struct {
	Name        string  `json:"name"`
	LastMessage *string `json:"lastMessage"`
	Time        *string `json:"time"`
	Unread      int     `json:"unread"`
	Archived    bool    `json:"archived,omitempty"`
	// Ref is given where the name alone does not say which chat this is.
	Ref string `json:"chatRef,omitempty"`
}

// listed is a row and the pane that it is in.
type listed struct {
	jsbundle.ChatRow
	pane string
}

func rowsOf(pane string, rows []jsbundle.ChatRow, kinds ...string) []listed {
	var kept []listed
	for _, row := range rows {
		if slices.Contains(kinds, row.Kind) {
			kept = append(kept, listed{row, pane})
		}
	}
	return kept
}

// visible is the one filter between the side pane and any caller.
func (c *Client) visible(rows []listed) []listed {
	return slices.DeleteFunc(rows, func(row listed) bool { return !c.policy.CanRead(row.Name) })
}

func records(rows []listed) []Chat {
	count := map[string]int{}
	for _, row := range rows {
		count[row.Name]++
	}
	chats := make([]Chat, len(rows))
	for i, row := range rows {
		chats[i] = row.record()
		if count[row.Name] > 1 {
			chats[i].Ref = row.ref()
		}
	}
	return chats
}

func (l listed) record() Chat {
	return Chat{Name: l.Name, LastMessage: l.LastMessage, Time: l.Time, Unread: l.Unread, Archived: l.pane == archivedPane}
}

func (w *window) show(ctx context.Context, pane string) (jsbundle.ListView, error) {
	if pane == archivedPane {
		return w.showArchived(ctx)
	}
	return w.showChats(ctx)
}

// chatsIn reads up to limit chats, or all with a limit of 0, and leaves the list where it was.
func (w *window) chatsIn(ctx context.Context, pane string, limit int) ([]listed, error) {
	start, err := w.show(ctx, pane)
	if err != nil {
		return nil, err
	}
	rows, view, err := w.scanList(ctx, start, func(rows []jsbundle.ChatRow) bool {
		return limit > 0 && len(rows) >= limit && len(w.visible(rowsOf(pane, rows, chatRow))) >= limit
	})
	if err == nil && pane == chatsPane {
		_, err = w.scrollList(ctx, view, start.Scroll.Top)
	}
	return w.visible(rowsOf(pane, rows, chatRow)), err
}

// ListChats returns the first chats of the list or of the archived drawer.
func (c *Client) ListChats(ctx context.Context, limit int, archived bool) ([]Chat, error) {
	if !archived {
		if rows, err := c.chatsOnScreen(ctx); err != nil {
			return nil, c.explain(err)
		} else if len(rows) >= max(limit, 1) {
			return records(rows)[:limit], nil
		}
	}
	return use(ctx, c, func(w *window) ([]Chat, error) {
		rows, err := w.chatsIn(ctx, paneOf(archived), limit)
		return records(rows)[:min(limit, len(rows))], err
	})
}

// Unread returns every chat with unread messages, and opens none.
func (c *Client) Unread(ctx context.Context, archived bool) ([]Chat, error) {
	return use(ctx, c, func(w *window) ([]Chat, error) {
		rows, err := w.chatsIn(ctx, paneOf(archived), 0)
		return slices.DeleteFunc(records(rows), func(chat Chat) bool { return chat.Unread == 0 }), err
	})
}

func paneOf(archived bool) string {
	if archived {
		return archivedPane
	}
	return chatsPane
}

// Search returns the chats and contacts that WhatsApp's search box finds.
func (c *Client) Search(ctx context.Context, query string) ([]Chat, error) {
	return use(ctx, c, func(w *window) ([]Chat, error) {
		rows, err := w.search(ctx, query)
		return records(rows), err
	})
}

func (w *window) search(ctx context.Context, query string) ([]listed, error) {
	view, err := w.showSearch(ctx, query)
	if err != nil {
		return nil, err
	}
	// Message hits come last, and can run to thousands.
	rows, _, err := w.scanList(ctx, view, func(rows []jsbundle.ChatRow) bool { return rows[len(rows)-1].Kind == "message" })
	return w.visible(rowsOf(searchPane, rows, chatRow, contactRow)), err
}

func names(rows []listed) []string {
	all := make([]string, len(rows))
	for i, row := range rows {
		all[i] = row.Name
	}
	return all
}

func named(name string, rows []listed) []listed {
	var matches []listed
	for _, i := range chatname.Match(name, names(rows)) {
		matches = append(matches, rows[i])
	}
	return matches
}
