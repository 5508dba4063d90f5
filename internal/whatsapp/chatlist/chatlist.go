// Package chatlist is the side pane: it lists and searches chats, finds the one
// that a name means, opens it, and puts the pane and the open chat back afterwards.
package chatlist

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// List is the side pane during one operation.
type List struct {
	session *session.Session
	history *history.History
	rules   Rules
	cache   *Cache
	// directory is nil while the rows serve.
	directory *Directory
	// titles is nil until a row has had to be judged.
	titles *titleRules
	pane   pane
	// users is the chat to go back to, and nil until the operation changes the open chat.
	users *usersChat
	// left is the chat that was open before our last click on a row.
	left place
	// leftRows are the rows that were on screen then.
	leftRows []jsbundle.ChatRow
}

// New touches nothing. No method returns a row that the rules hide.
func New(s *session.Session, messages *history.History, rules Rules, cache *Cache) *List {
	return &List{session: s, history: messages, rules: rules, cache: cache}
}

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

	// Only the store knows the rest.
	ID         string     `json:"chatId,omitempty"`
	Kind       store.Kind `json:"kind,omitempty"`
	Number     string     `json:"number,omitempty"`
	LastFromMe *bool      `json:"lastFromMe,omitempty"`
	LastAuthor string     `json:"lastAuthor,omitempty"`
	LastTS     int64      `json:"lastTs,omitempty"`
	Draft      string     `json:"draft,omitempty"`
	Muted      bool       `json:"muted,omitempty"`
	Pinned     bool       `json:"pinned,omitempty"`
}

// Row is a chat's row and the pane that it is in.
type Row struct {
	jsbundle.ChatRow
	pane string
}

// Record is the row as callers see it.
func (r Row) Record() Chat {
	return Chat{Name: r.Name, LastMessage: r.LastMessage, Time: r.Time, Unread: r.Unread, Archived: r.pane == archivedPane}
}

// Records gives a reference to each row that has a namesake among rows.
func Records(rows []Row) []Chat {
	count := map[string]int{}
	for _, row := range rows {
		count[row.Name]++
	}
	chats := make([]Chat, len(rows))
	for i, row := range rows {
		chats[i] = row.Record()
		if count[row.Name] > 1 {
			chats[i].Ref = row.ref()
		}
	}
	return chats
}

func rowsOf(pane string, rows []jsbundle.ChatRow, kinds ...string) []Row {
	var kept []Row
	for _, row := range rows {
		if slices.Contains(kinds, row.Kind) {
			kept = append(kept, Row{row, pane})
		}
	}
	return kept
}

// visible is the one filter between the side pane and any caller.
func (l *List) visible(rows []Row) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !l.titles.canRead(row.Name) })
}

// Chats reads at least limit chats from the top of the list or of the archived drawer, or all with a limit of 0.
func (l *List) Chats(ctx context.Context, archived bool, limit int) ([]Row, error) {
	pane := chatsPane
	if archived {
		pane = archivedPane
	}
	rows, _, err := l.rowsIn(ctx, pane, limit)
	return l.visible(rows), err
}

func (l *List) rowsIn(ctx context.Context, pane string, limit int) ([]Row, jsbundle.ListView, error) {
	view, err := l.show(ctx, pane)
	if err == nil {
		err = l.loadTitleRules(ctx)
	}
	if err != nil {
		return nil, view, err
	}
	rows, view, err := l.scanList(ctx, view, func(rows []jsbundle.ChatRow) bool {
		return limit > 0 && len(rows) >= limit && len(l.visible(rowsOf(pane, rows, chatRow))) >= limit
	})
	return rowsOf(pane, rows, chatRow), view, err
}

// Cost is what a look at the top of the chat list would do to the user.
type Cost int

// The costs, lowest first.
const (
	// Free means that the top of the list is on screen.
	Free Cost = iota
	// Flickers means that the list would be scrolled, or its filter switched, and put back.
	Flickers
	// Interrupts means that the user's search or the archived drawer would be closed.
	Interrupts
)

// CostOfLook changes nothing.
func (l *List) CostOfLook(ctx context.Context) (Cost, error) {
	view, err := l.list(ctx)
	switch {
	case view.Kind != chatsPane || view.Query != "":
		return Interrupts, err
	case view.Filter != 0 || (len(view.Rows) > 0 && view.Rows[0].Offset > session.PixelSlack):
		return Flickers, err
	}
	return Free, err
}
