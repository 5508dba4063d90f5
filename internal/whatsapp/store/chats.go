package store

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Kind is who a chat is with.
type Kind string

// The kinds.
const (
	Direct    Kind = "direct"
	Group     Kind = "group"
	Self      Kind = "self"
	Broadcast Kind = "broadcast"
)

// Chat is a chat, or a contact who has none yet.
type Chat struct {
	// ID is a person's @c.us id wherever the page knows their number.
	ID string `json:"id"`
	// PageIDs are the ids of the page's own models of the chat, the one in use first. A contact has none.
	PageIDs []string `json:"pageIds"`
	// Aliases are all of the chat's ids.
	Aliases []string `json:"aliases"`
	Name    string   `json:"name"`
	Kind    Kind     `json:"kind"`
	// Number is "+" and digits, or "".
	Number string `json:"number"`
	// Locked is set under Chat Lock. No tool may show such a chat.
	Locked bool `json:"locked"`
	// Listed is set when the chat has a row, in the list or among the archived chats.
	Listed   bool `json:"listed"`
	Archived bool `json:"archived"`
	// Unread is 1 for a chat that is only marked.
	Unread int    `json:"unread"`
	Muted  bool   `json:"muted"`
	Pinned bool   `json:"pinned"`
	Draft  string `json:"draft"`
	LastTS int64  `json:"lastTs"`
	// NewestTS is later than LastTS if the last message was written offline and came late.
	NewestTS int64 `json:"newestTs"`
	// LastFromMe is nil when the chat is empty or ends in a notice.
	LastFromMe *bool `json:"lastFromMe"`
}

// Names returns the chat's title and ids.
func (c Chat) Names() []string { return append([]string{c.Name}, c.Aliases...) }

// Is reports whether id is one of the chat's.
func (c Chat) Is(id string) bool { return slices.Contains(c.Aliases, id) }

// Chats returns every chat in the list's order, locked and unlisted ones too.
func Chats(ctx context.Context, page *jsbundle.Page) ([]Chat, error) {
	return joined(jsbundle.CallStore[[]Chat](ctx, page, "readChats", nil))
}

// Identities is Chats with only the ids, name, kind, number and lock of each. It needs less of the page.
func Identities(ctx context.Context, page *jsbundle.Page) ([]Chat, error) {
	return joined(jsbundle.CallStore[[]Chat](ctx, page, "identifyChats", nil))
}

// Contacts returns the people in the user's address book, whether or not they have a chat, locked or not.
func Contacts(ctx context.Context, page *jsbundle.Page) ([]Chat, error) {
	return joined(jsbundle.CallStore[[]Chat](ctx, page, "readContacts", nil))
}

// joined makes one chat of the models that a person has under @c.us and @lid.
func joined(models []Chat, err error) ([]Chat, error) {
	chats, places := make([]Chat, 0, len(models)), make(map[string]int, len(models))
	for _, model := range models {
		at, seen := places[model.ID]
		if !seen {
			places[model.ID], chats = len(chats), append(chats, model)
			continue
		}
		chat, other := chats[at], model
		if model.Listed && (!chat.Listed || model.LastTS > chat.LastTS) {
			chat, other = model, chat
		}
		chat.PageIDs = append(chat.PageIDs, other.PageIDs...)
		chat.Aliases = append(chat.Aliases, slices.DeleteFunc(other.Aliases, chat.Is)...)
		chat.Locked, chat.Unread = chat.Locked || other.Locked, chat.Unread+other.Unread
		chat.NewestTS = max(chat.NewestTS, other.NewestTS)
		chats[at] = chat
	}
	return chats, err
}

// Preview is what a chat's row says, in the page's own words.
type Preview struct {
	Text *string `json:"text"`
	Time *string `json:"time"`
	// Author is "" for the user's own message and for a notice.
	Author    string  `json:"author"`
	Community *string `json:"community"`
	// Picture is the path of the picture's address.
	Picture *string `json:"picture"`
}

// Previews returns one preview for each chat. A contact's is empty.
func Previews(ctx context.Context, page *jsbundle.Page, chats []Chat) ([]Preview, error) {
	ids := []string{}
	for _, chat := range chats {
		ids = append(ids, chat.PageIDs[:min(1, len(chat.PageIDs))]...)
	}
	previews, err := jsbundle.CallStore[[]Preview](ctx, page, "readPreviews", map[string]any{"pageIds": ids})
	if err != nil {
		return nil, err
	}
	for i, chat := range chats {
		if len(chat.PageIDs) == 0 {
			previews = slices.Insert(previews, i, Preview{})
		}
	}
	return previews, nil
}
