package whatsapp

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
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

// resolved is the one chat that an Address means.
type resolved struct {
	listed
	// namesake is set when another chat has the same title.
	namesake bool
	// ownPicture is set when no namesake has the same picture.
	ownPicture bool
	// query finds a row of the search pane again.
	query string
}

// census is every chat, as last counted. It lets a read skip the proof that a
// name is unique; nothing that writes relies on it.
type census struct {
	rows   []listed
	extent float64
	taken  time.Time
}

const censusLifetime = time.Minute

func digest(length int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])[:length]
}

// A row has no id. Its picture is the lasting part of a reference, and its
// preview serves for chats that have no picture of their own.
func (l listed) ref() string {
	picture := "0"
	if l.Avatar != nil {
		picture = digest(8, *l.Avatar)
	}
	return picture + "-" + digest(8, nullable.Value(l.LastMessage), nullable.Value(l.Time), nullable.Value(l.Community))
}

// byRef returns the rows that a reference can mean.
func byRef(ref string, rows []listed) []listed {
	others := func(keep func(string) bool) []listed {
		return slices.DeleteFunc(slices.Clone(rows), func(row listed) bool { return !keep(row.ref()) })
	}
	picture, _, _ := strings.Cut(ref, "-")
	if same := others(func(r string) bool { return strings.HasPrefix(r, picture+"-") }); picture != "0" && len(same) == 1 {
		return same
	}
	return others(func(r string) bool { return r == ref })
}

func (w *window) resolve(ctx context.Context, address Address, recount bool) (resolved, error) {
	rows, err := w.candidates(ctx, address, recount)
	if err != nil {
		return resolved{}, err
	}
	return choose(address, rows)
}

// candidates looks at every chat, archived ones too, since a second match may be
// anywhere. A contact counts only when no chat has the name.
func (w *window) candidates(ctx context.Context, address Address, recount bool) ([]listed, error) {
	view, err := w.showChats(ctx)
	if err != nil {
		return nil, err
	}
	known := named(address.Name, w.census.rows)
	trusted := len(known) == 1 && known[0].Name == address.Name && address.Ref == "" &&
		view.Extent == w.census.extent && time.Since(w.census.taken) < censusLifetime
	if recount || !trusted {
		rows, err := w.chatsIn(ctx, chatsPane, 0)
		if err != nil {
			return nil, err
		}
		archived, err := w.chatsIn(ctx, archivedPane, 0)
		if err != nil {
			return nil, err
		}
		w.census = census{rows: append(rows, archived...), extent: view.Extent, taken: time.Now()}
	}
	rows := w.census.rows
	if len(named(address.Name, rows)) == 0 {
		found, err := w.search(ctx, searchable(address.Name))
		if err != nil {
			return nil, err
		}
		rows = slices.Concat(rows, found)
	}
	return rows, nil
}

// searchable is a name as the search box can take it: on one line.
func searchable(name string) string { return strings.Join(strings.Fields(name), " ") }

func choose(address Address, rows []listed) (resolved, error) {
	matches := named(address.Name, rows)
	if len(matches) == 0 {
		near := chatname.Near(address.Name, names(rows))
		advice := "Use search_contacts or list_chats to get the exact name."
		if len(near) > 0 {
			advice = "detail.near has similar names; ask the user before writing to one of them."
		}
		return resolved{}, failure.New(failure.ChatNotFound, "No chat or contact is called %q. %s", address.Name, advice).With("near", near)
	}
	chosen := matches
	if address.Ref != "" {
		chosen = byRef(address.Ref, matches)
	}
	if len(chosen) == 1 {
		chat := resolved{listed: chosen[0], query: searchable(address.Name)}
		alike := slices.DeleteFunc(slices.Clone(rows), func(row listed) bool { return !sameTitle(row.Name, chat.Name) })
		chat.namesake = len(alike) > 1
		alike = slices.DeleteFunc(alike, func(row listed) bool { return nullable.Value(row.Avatar) != nullable.Value(chat.Avatar) })
		chat.ownPicture = chat.Avatar != nil && len(alike) == 1
		return chat, nil
	}
	candidates := make([]Chat, len(matches))
	for i, match := range matches {
		candidates[i] = match.record()
		candidates[i].Ref = match.ref()
	}
	advice := "Ask the user which one is meant, then call again with its chatRef."
	if address.Ref != "" && len(chosen) == 0 {
		advice = "The chatRef is out of date; take a new one from detail.candidates."
	} else if address.Ref != "" {
		advice = "Their rows look exactly alike, so the user has to rename one."
	}
	return resolved{}, failure.New(failure.ChatAmbiguous, "%q matches %d chats. %s", address.Name, len(matches), advice).With("candidates", candidates)
}

// sameTitle allows for the header showing a name with its spaces collapsed.
func sameTitle(a, b string) bool { return searchable(a) == searchable(b) }
