package chatlist

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// Address is how a caller names a chat.
type Address struct {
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
	rows, err := l.candidates(ctx, address, fresh)
	if err != nil {
		return Target{}, err
	}
	return choose(address, rows)
}

// candidates looks at every chat, archived ones too, since a second match may be
// anywhere. A contact counts only when no chat has the name.
func (l *List) candidates(ctx context.Context, address Address, fresh bool) ([]Row, error) {
	view, err := l.showChats(ctx)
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

func choose(address Address, rows []Row) (Target, error) {
	matches := named(address.Name, rows)
	if len(matches) == 0 {
		near := chatname.Near(address.Name, names(rows))
		advice := "Use search_contacts or list_chats to get the exact name."
		if len(near) > 0 {
			advice = "detail.near has similar names; ask the user before writing to one of them."
		}
		return Target{}, failure.New(failure.ChatNotFound, "No chat or contact is called %q. %s", address.Name, advice).With("near", near)
	}
	chosen := matches
	if address.Ref != "" {
		chosen = byRef(address.Ref, matches)
	}
	if len(chosen) == 1 {
		chat := Target{Row: chosen[0], query: searchable(address.Name)}
		alike := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !SameTitle(row.Name, chat.Name) })
		chat.Namesake = len(alike) > 1
		alike = slices.DeleteFunc(alike, func(row Row) bool { return nullable.Value(row.Avatar) != nullable.Value(chat.Avatar) })
		chat.ownPicture = chat.Avatar != nil && len(alike) == 1
		return chat, nil
	}
	candidates := make([]Chat, len(matches))
	for i, match := range matches {
		candidates[i] = match.Record()
		candidates[i].Ref = match.ref()
	}
	advice := "Ask the user which one is meant, then call again with its chatRef."
	if address.Ref != "" && len(chosen) == 0 {
		advice = "The chatRef is out of date; take a new one from detail.candidates."
	} else if address.Ref != "" {
		advice = "Their rows look exactly alike, so the user has to rename one."
	}
	return Target{}, failure.New(failure.ChatAmbiguous, "%q matches %d chats. %s", address.Name, len(matches), advice).With("candidates", candidates)
}

// SameTitle allows for the header showing a name with its spaces collapsed.
func SameTitle(a, b string) bool { return chatname.SameTitle(a, b) }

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
