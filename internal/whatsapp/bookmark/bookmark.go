// Package bookmark remembers for a short while what the agent has been shown. A
// wait goes on from there, so it does not miss what arrived between two calls.
package bookmark

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const (
	// lifetime is longer than a model thinks between two calls.
	lifetime      = 10 * time.Minute
	formatVersion = 1
)

// Store is one file in the state folder, which all processes share.
type Store struct{ Dir string }

// Marks is what the store holds.
type Marks struct {
	Version int             `json:"version"`
	Chats   map[string]mark `json:"chats"`
	// ListAt is when a wait last saw the whole list. A chat without a mark had nothing unread then.
	ListAt time.Time `json:"listAt,omitzero"`
}

type mark struct {
	MessageID string `json:"messageId,omitempty"`
	// Announced is the newest message that a wait in all chats has told of, without showing it.
	Announced string    `json:"announced,omitempty"`
	Unread    int       `json:"unread,omitempty"`
	At        time.Time `json:"at"`
}

func (s Store) path() string { return filepath.Join(s.Dir, "bookmarks.json") }

// Load returns the marks that have not expired.
func (s Store) Load() (Marks, error) {
	marks := Marks{Version: formatVersion, Chats: map[string]mark{}}
	content, err := os.ReadFile(s.path())
	if errors.Is(err, fs.ErrNotExist) {
		return marks, nil
	}
	if err == nil {
		err = json.Unmarshal(content, &marks)
	}
	if err != nil {
		return marks, fmt.Errorf("%s cannot be read, and can be deleted: %w", s.path(), err)
	}
	maps.DeleteFunc(marks.Chats, func(_ string, m mark) bool { return time.Since(m.At) > lifetime })
	return marks, nil
}

// Message returns the id of a chat's newest message that the agent has seen or sent, or "".
func (m Marks) Message(chat string) string { return m.Chats[chat].MessageID }

// Knows reports whether a chat's newest message has been shown or announced.
func (m Marks) Knows(chat, id string) bool {
	return id == m.Chats[chat].MessageID || id == m.Chats[chat].Announced
}

// UnreadBefore returns each chat's unread count as the agent last knew it. Where it knew none, that is the present one.
func (m Marks) UnreadBefore(now map[string]int) map[string]int {
	before := map[string]int{}
	for chat, unread := range now {
		if known, marked := m.Chats[chat]; marked || time.Since(m.ListAt) < lifetime {
			unread = known.Unread
		}
		before[chat] = unread
	}
	return before
}

// SaveMessage notes a chat's newest message, and how many are still unread there.
func (s Store) SaveMessage(chat, id string, unread int) {
	s.update(func(marks *Marks) { marks.Chats[chat] = mark{MessageID: id, Unread: unread, At: time.Now()} })
}

// SaveUnread notes the unread count of every listed chat, and the newest message of those that were announced.
func (s Store) SaveUnread(counts map[string]int, announced map[string]string) {
	s.update(func(marks *Marks) {
		marks.ListAt = time.Now()
		for chat, unread := range counts {
			if known, marked := marks.Chats[chat]; marked || unread > 0 || announced[chat] != "" {
				marks.Chats[chat] = mark{known.MessageID, cmp.Or(announced[chat], known.Announced), unread, marks.ListAt}
			}
		}
	})
}

// update only logs a failure, because the call that it follows has done its work.
func (s Store) update(change func(*Marks)) {
	err := durable.Locked(context.Background(), s.path()+".lock", func() error {
		marks, err := s.Load()
		if err != nil {
			return err
		}
		change(&marks)
		content, err := json.Marshal(marks)
		if err != nil {
			return err
		}
		return durable.ReplaceLocked(s.path(), content)
	})
	if err != nil {
		slog.Error("could not note where the next wait_for_message begins", "error", err)
	}
}
