package chatlist

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Directory is the account's chats as the store had them at one moment. It touches
// nothing in the window. Only AllNames tells of a chat that is locked or that the rules hide.
type Directory struct {
	verdicts
	rules Rules
	page  *jsbundle.Page
	all   []store.Chat
	// places finds a chat in all by any of its ids.
	places map[string]int
}

// Directory reads the store. Its error, like those of the methods, can be store.Unavailable.
func (r Rules) Directory(ctx context.Context, page *jsbundle.Page) (*Directory, error) {
	if r.rowsOnly {
		return nil, store.ErrOff
	}
	all, err := store.Chats(ctx, page)
	if err != nil {
		return nil, err
	}
	d := &Directory{rules: r, page: page, all: all, places: make(map[string]int, 2*len(all))}
	for i, chat := range all {
		for _, id := range chat.Aliases {
			d.places[id] = i
		}
	}
	d.verdicts, err = r.judge(ctx, all)
	return d, err
}

func where(chats []store.Chat, keep func(store.Chat) bool) []store.Chat {
	return slices.DeleteFunc(slices.Clone(chats), func(chat store.Chat) bool { return !keep(chat) })
}

func (d *Directory) listed() []store.Chat {
	return where(d.all, func(chat store.Chat) bool { return chat.Listed })
}

// Visible returns the chats that have a row, archived ones too, in the list's order.
func (d *Directory) Visible() []store.Chat {
	return where(d.all, func(chat store.Chat) bool { return chat.Listed && d.canRead(chat) })
}

// ByID returns the chat with this id among its aliases.
func (d *Directory) ByID(id string) (store.Chat, bool) {
	if at, known := d.places[id]; known && d.canRead(d.all[at]) {
		return d.all[at], true
	}
	return store.Chat{}, false
}

// Resolve finds the chat or contact that an address means. It ignores Holding.
func (d *Directory) Resolve(ctx context.Context, address Address) (store.Chat, error) {
	matches, err := d.matching(ctx, address.Name)
	if err != nil {
		return store.Chat{}, err
	}
	chat, err := choose(address, matches)
	return nullable.Value(chat.Stored), err
}

// contacts returns the saved contacts who have no row, hidden ones too.
func (d *Directory) contacts(ctx context.Context) ([]store.Chat, error) {
	saved, err := store.Contacts(ctx, d.page)
	for i, contact := range saved {
		if at, known := d.places[contact.ID]; known {
			saved[i] = d.all[at]
		}
	}
	return where(saved, func(contact store.Chat) bool { return !contact.Listed }), err
}

// matching returns the chats that a name, number or id can mean, and at least one.
// A contact counts only when no chat has the name.
func (d *Directory) matching(ctx context.Context, name string) ([]Target, error) {
	id, isID := chatname.ID(name)
	among := func(chats []store.Chat) []store.Chat {
		found := where(chats, func(chat store.Chat) bool { return isID && chat.Is(id) })
		// Anybody can give a group the name of a number or an id.
		if len(found) == 0 && !strings.Contains(name, "@") || !isID {
			for _, i := range chatname.Match(name, titles(chats)) {
				found = append(found, chats[i])
			}
		}
		return found
	}
	chats := d.Visible()
	if at, known := d.places[id]; isID && known && !d.all[at].Listed && d.all[at].Kind != store.Group {
		chats = append(chats, where(d.all[at:at+1], d.canRead)...)
	}
	found := among(chats)
	if len(found) > 0 && (!isID || found[0].Is(id)) {
		return d.targets(ctx, found)
	}
	contacts, err := d.contacts(ctx)
	if err != nil {
		return nil, err
	}
	chats = append(chats, where(contacts, d.canRead)...)
	hidden := where(slices.Concat(d.all, contacts), func(chat store.Chat) bool { return !chat.Locked && !d.canRead(chat) })
	if found = among(chats); len(found) > 0 && !slices.ContainsFunc(hidden, func(chat store.Chat) bool { return isID && chat.Is(id) }) {
		return d.targets(ctx, found)
	}
	if len(among(hidden)) > 0 {
		return nil, ErrHidden(name)
	}
	return nil, d.rules.errNoChat(name, titles(chats))
}

// AllNames returns the names and ids of all chats and contacts, hidden ones too, and the former names of denied ones.
func (d *Directory) AllNames(ctx context.Context) (names []string, _ error) {
	contacts, err := d.contacts(ctx)
	for _, chat := range slices.Concat(d.all, contacts) {
		names = append(names, chat.Names()...)
	}
	for _, chat := range d.denied {
		names = append(names, chat.Former...)
	}
	return names, err
}

func titles(chats []store.Chat) []string {
	all := make([]string, len(chats))
	for i, chat := range chats {
		all[i] = chat.Name
	}
	return all
}

// recall returns a chat that the user had open, even a hidden one.
func (d *Directory) recall(ctx context.Context, ids []string) (Target, error) {
	for _, id := range ids {
		if at, known := d.places[id]; known {
			chats, err := d.targets(ctx, d.all[at:at+1])
			if err != nil {
				return Target{}, err
			}
			return chats[0], nil
		}
	}
	return Target{}, errors.New("the store does not have the chat")
}

// targets describes chats, and notes which have a namesake.
func (d *Directory) targets(ctx context.Context, chats []store.Chat) ([]Target, error) {
	described, err := d.describe(ctx, chats)
	for i, chat := range described {
		isNamesake := func(other store.Chat) bool {
			return other.ID != chat.Stored.ID && chatname.SameTitle(other.Name, chat.Name)
		}
		described[i].Namesake = slices.ContainsFunc(chats, isNamesake) ||
			slices.ContainsFunc(d.all, func(other store.Chat) bool { return other.Listed && isNamesake(other) })
	}
	return described, err
}

// describe gives each chat the row that the page would draw for it.
func (d *Directory) describe(ctx context.Context, chats []store.Chat) ([]Target, error) {
	previews, err := store.Previews(ctx, d.page, chats)
	described := make([]Target, len(previews))
	for i, preview := range previews {
		chat := &chats[i]
		row := Row{pane: chatsPane, ChatRow: jsbundle.ChatRow{
			Kind: chatRow, Name: chat.Name, LastMessage: preview.Text, Time: preview.Time, Unread: chat.Unread, Community: preview.Community, Avatar: preview.Picture,
		}}
		if chat.Draft != "" && chat.Unread == 0 {
			row.LastMessage, row.Draft = nil, &chat.Draft
		}
		if !chat.Listed {
			row.Kind, row.pane = contactRow, searchPane
		} else if chat.Archived {
			row.pane = archivedPane
		}
		described[i] = Target{Row: row, Stored: chat, query: searchable(chat.Name), preview: preview.Text, author: preview.Author}
	}
	return described, err
}

// Records returns chats as callers see them. One with a namesake among them has its id as its reference.
func (d *Directory) Records(ctx context.Context, chats []store.Chat) ([]Chat, error) {
	count := map[string]int{}
	for _, chat := range chats {
		count[chat.Name]++
	}
	described, err := d.describe(ctx, chats)
	records := make([]Chat, len(described))
	for i, chat := range described {
		if records[i] = chat.Record(); count[chat.Name] > 1 {
			records[i].Ref = records[i].ID
		}
	}
	return records, err
}

// Search returns the chats, then the contacts, whose name has every word of query or whose number has its digits.
func (d *Directory) Search(ctx context.Context, query string) ([]store.Chat, error) {
	contacts, err := d.contacts(ctx)
	matches := chatname.Searcher(query)
	return where(slices.Concat(d.listed(), contacts), func(chat store.Chat) bool {
		return (matches(chat.Name, chat.Number) || chat.Is(query)) && d.canRead(chat)
	}), err
}
