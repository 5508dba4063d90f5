package whatsapp

import (
	"context"
	"fmt"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// ChatChange is the state that a chat should end in. What is nil stays as it is.
type ChatChange struct{ Pinned, Muted, Archived, Read *bool }

// UpdatedChat is the state that a chat has ended in.
type UpdatedChat struct {
	Chat     string `json:"chat"`
	ChatID   string `json:"chatId"`
	Pinned   bool   `json:"pinned"`
	Muted    bool   `json:"muted"`
	Archived bool   `json:"archived"`
	Read     bool   `json:"read"`
	// Changed names the states that this call changed.
	Changed []string `json:"changed"`
}

// steps unarchives first and archives last, because an archived chat's menu has neither Pin nor Mute.
func (c ChatChange) steps() (steps []rowStep) {
	add := func(wanted *bool, state, on, off string, has func(store.Chat) bool) {
		if wanted == nil {
			return
		}
		if !*wanted {
			on = off
		}
		steps = append(steps, rowStep{on, state, func(chat store.Chat) bool { return has(chat) == *wanted }})
	}
	archive := func() {
		add(c.Archived, "archived", "archive", "unarchive", func(chat store.Chat) bool { return chat.Archived })
	}
	if !nullable.Value(c.Archived) {
		archive()
	}
	add(c.Pinned, "pinned", "pin", "unpin", func(chat store.Chat) bool { return chat.Pinned })
	add(c.Muted, "muted", "mute", "unmute", func(chat store.Chat) bool { return chat.Muted })
	add(c.Read, "read", "read", "unread", func(chat store.Chat) bool { return chat.Unread == 0 })
	if nullable.Value(c.Archived) {
		archive()
	}
	return steps
}

// check refuses, before any step, a change that the chat's menu cannot make.
func (c ChatChange) check(chat store.Chat) error {
	muting := c.Muted != nil && *c.Muted != chat.Muted
	switch {
	case !chat.Listed:
		return failure.New(failure.InvalidArgument, "There is no chat with %q in the list yet.", chat.Name)
	case muting && chat.Kind == store.Self:
		return failure.New(failure.InvalidArgument, "The user's own chat cannot be muted.")
	case chat.Archived && (c.Archived == nil || *c.Archived) && (muting || nullable.Value(c.Pinned)):
		return failure.New(failure.InvalidArgument, "%q is archived, and WhatsApp cannot pin, mute or unmute it there. Unarchive it first, or in the same call.", chat.Name)
	}
	return nil
}

// UpdateChat brings a chat into a state through its row's menu, without opening it.
func (c *Client) UpdateChat(ctx context.Context, address Address, change ChatChange) (UpdatedChat, error) {
	steps := change.steps()
	if len(steps) == 0 {
		return UpdatedChat{}, failure.New(failure.InvalidArgument, "Give at least one of pinned, muted, archived and read.")
	}
	if nullable.Value(change.Pinned) && nullable.Value(change.Archived) {
		return UpdatedChat{}, failure.New(failure.InvalidArgument, "A chat cannot be both pinned and archived.")
	}
	var items []string
	for _, step := range steps {
		items = append(items, step.item)
	}
	op := operation{effect: editsRow, chat: address, entry: audit.Entry{Action: "update_chat", Text: strings.Join(items, " ")}}
	return run(ctx, c, op, func(w *window) (UpdatedChat, error) {
		if w.chat.Stored == nil {
			return UpdatedChat{}, store.ErrUnavailable("the chat was found by its row", "Without them its state cannot be checked. mark_unread still works.")
		}
		if err := change.check(*w.chat.Stored); err != nil {
			return UpdatedChat{}, err
		}
		changed := []string{}
		for _, step := range steps {
			if step.isDone(*w.chat.Stored) {
				continue
			}
			if err := w.take(ctx, step); err != nil && len(changed) > 0 {
				return UpdatedChat{}, fmt.Errorf("%w Already changed: %s", c.browser.Explain(err), strings.Join(changed, ", "))
			} else if err != nil {
				return UpdatedChat{}, err
			}
			changed = append(changed, step.state)
		}
		chat := w.chat.Stored
		return UpdatedChat{chat.Name, chat.ID, chat.Pinned, chat.Muted, chat.Archived, chat.Unread == 0, changed}, nil
	})
}
