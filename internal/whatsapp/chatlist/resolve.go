package chatlist

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// Address is how a caller names a chat.
type Address struct {
	// Name is a title, a chat id or a phone number.
	Name string
	// Ref chooses among chats with that name.
	Ref string
	// Holding is the bare id of a recent message that the chat must be seen to have.
	Holding string
}

// Target is the one chat that an Address means.
type Target struct {
	Row
	// Namesake is set when another chat has the same title.
	Namesake bool
	// ownPicture is set when no namesake has the same picture.
	ownPicture bool
	// query finds a row of the search pane again.
	query string
	// Stored is the chat as the store knows it, and nil when the rows serve.
	Stored *store.Chat
	// preview and author are those of a stored chat's last message, even where its row shows a draft.
	preview *string
	author  string
}

// Source says where the chat was found.
func (r Target) Source() store.Source {
	if r.Stored != nil {
		return store.FromStore
	}
	return store.FromRows
}

// Record is the chat as callers see it.
func (r Target) Record() Chat {
	record := r.Row.Record()
	if chat := r.Stored; chat != nil {
		record.ID, record.Kind, record.Number, record.Draft = chat.ID, chat.Kind, chat.Number, chat.Draft
		record.LastFromMe, record.LastAuthor, record.LastTS = chat.LastFromMe, r.author, chat.LastTS
		record.Muted, record.Pinned = chat.Muted, chat.Pinned
		record.LastMessage = r.preview
	}
	return record
}

// Cache is every chat's row at the last full scan, hidden ones too. It spares a
// read the proof that a name is unique. The window's lock guards it.
type Cache struct {
	rows   []Row
	extent float64
	taken  time.Time
}

const cacheLifetime = time.Minute

// Resolve finds the chat that an address means. An operation that writes must ask for a fresh scan.
func (l *List) Resolve(ctx context.Context, address Address, fresh bool) (Target, error) {
	chats, err := l.matching(ctx, address, fresh)
	if err != nil {
		return Target{}, err
	}
	return choose(address, chats)
}

// matching returns the chats that the address's name can mean, and at least one.
func (l *List) matching(ctx context.Context, address Address, fresh bool) (chats []Target, err error) {
	directory, err := l.rules.Directory(ctx, l.session.Page)
	if err == nil {
		l.directory = directory
		chats, err = directory.matching(ctx, address.Name)
	}
	why, unavailable := store.Unavailable(err)
	if !unavailable {
		return chats, err
	}
	l.directory = nil
	rows, err := l.candidates(ctx, address, fresh)
	if err != nil {
		return nil, err
	}
	if chats = targets(address.Name, rows); len(chats) > 0 {
		return chats, nil
	}
	if _, isID := chatname.ID(address.Name); isID {
		return nil, store.ErrUnavailable(why, "Without them an id or a number finds only a chat that is shown by its number. Give the name from list_chats or search_contacts.")
	}
	return nil, l.rules.errNoChat(address.Name, names(rows))
}

// candidates looks at every chat, archived ones too, since a second match may be
// anywhere. A contact counts only when no chat has the name.
func (l *List) candidates(ctx context.Context, address Address, fresh bool) ([]Row, error) {
	view, err := l.showChats(ctx)
	if err == nil {
		err = l.loadTitleRules(ctx)
	}
	if err != nil {
		return nil, err
	}
	known := named(address.Name, l.cache.rows)
	trusted := len(known) == 1 && known[0].Name == address.Name && address.Ref == "" &&
		view.Extent == l.cache.extent && time.Since(l.cache.taken) < cacheLifetime
	if fresh || !trusted {
		if err := l.scanAll(ctx); err != nil {
			return nil, err
		}
	}
	rows := l.visible(l.cache.rows)
	if len(named(address.Name, rows)) > 0 {
		return rows, nil
	}
	found, err := l.Search(ctx, searchable(address.Name))
	return append(rows, found...), err
}

// scanAll fills the cache.
func (l *List) scanAll(ctx context.Context) error {
	listed, view, err := l.rowsIn(ctx, chatsPane, 0)
	if err != nil {
		return err
	}
	archived, _, err := l.rowsIn(ctx, archivedPane, 0)
	if err == nil {
		*l.cache = Cache{rows: append(listed, archived...), extent: view.Extent, taken: time.Now()}
	}
	return err
}

// AllNames returns the title of every chat, hidden ones too.
func (l *List) AllNames(ctx context.Context) ([]string, error) {
	err := l.scanAll(ctx)
	return names(l.cache.rows), err
}

// searchable is a name as the search box can take it: on one line.
func searchable(name string) string { return strings.Join(strings.Fields(name), " ") }

// targets returns the rows that a name means.
func targets(name string, rows []Row) []Target {
	var chats []Target
	for _, row := range named(name, rows) {
		chat := Target{Row: row, query: searchable(name)}
		alike := slices.DeleteFunc(slices.Clone(rows), func(other Row) bool { return !chatname.SameTitle(other.Name, row.Name) })
		chat.Namesake = len(alike) > 1
		alike = slices.DeleteFunc(alike, func(other Row) bool { return nullable.Value(other.Avatar) != nullable.Value(row.Avatar) })
		chat.ownPicture = row.Avatar != nil && len(alike) == 1
		chats = append(chats, chat)
	}
	return chats
}

// choose takes the one of the matches that the address means.
func choose(address Address, matches []Target) (Target, error) {
	chosen := matches
	if address.Ref != "" {
		chosen = byRef(address.Ref, matches)
	}
	if len(chosen) == 1 {
		return chosen[0], nil
	}
	candidates := make([]Chat, len(matches))
	for i, match := range matches {
		candidates[i] = match.Record()
		candidates[i].Ref = cmp.Or(candidates[i].ID, match.ref())
	}
	advice := "Ask the user which one is meant, then call again with its chatRef."
	if address.Ref != "" && len(chosen) == 0 {
		advice = "The chatRef is out of date; take a new one from detail.candidates."
	} else if address.Ref != "" && chosen[0].Stored == nil {
		advice = "Their rows look exactly alike, so the user has to rename one."
	}
	return Target{}, failure.New(failure.ChatAmbiguous, "%q matches %d chats. %s", address.Name, len(matches), advice).With("candidates", candidates)
}

func names(rows []Row) []string {
	all := make([]string, len(rows))
	for i, row := range rows {
		all[i] = row.Name
	}
	return all
}

func named(name string, rows []Row) []Row {
	var matches []Row
	for _, i := range chatname.Match(name, names(rows)) {
		matches = append(matches, rows[i])
	}
	return matches
}
