package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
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

// rowStep is one item of a chat's menu.
type rowStep struct {
	// item is its name in js/selectors/rowmenu.ts, and state is what it changes.
	item, state string
	isDone      func(store.Chat) bool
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

// take clicks a step's item and waits until the store shows its effect. w.chat is then up to date.
func (w *window) take(ctx context.Context, step rowStep) error {
	s := w.session
	if step.item == "unread" {
		if err := w.closeIfOpen(ctx); err != nil {
			return err
		}
	}
	defer session.CleanUp(ctx, "close the chat's menu", w.closeRowMenu)
	if err := w.chooseFromRowMenu(ctx, step.item); err != nil {
		return err
	}
	if step.item == "mute" {
		if err := w.muteForever(ctx); err != nil {
			return err
		}
	}
	id := w.chat.Stored.ID
	err := wait.Until(ctx, s.PageWait(), "the chat to change", func() (bool, error) {
		chat, err := w.chats.Resolve(ctx, Address{Name: id}, true)
		if err != nil {
			return false, err
		}
		if w.chat = chat; step.isDone(*chat.Stored) || step.item != "pin" {
			return step.isDone(*chat.Stored), nil
		}
		return false, w.checkPinLimit(ctx)
	})
	if errors.Is(err, wait.ErrTimeout) {
		return failure.New(failure.WindowBusy, "The item to %s %q was clicked, but the chat did not change. Repeating the call is safe.", step.item, w.chat.Name)
	}
	return err
}

// chooseFromRowMenu starts over if the menu goes before the click, as it does when its row moves.
func (w *window) chooseFromRowMenu(ctx context.Context, item string) (err error) {
	const tries = 3
	s := w.session
	for range tries {
		if err := s.CloseMenu(ctx); err != nil {
			return err
		}
		if err := s.OpenPopUp(ctx, control.Menu, func() error { return w.chats.OpenMenu(ctx, w.chat) }); err != nil {
			return err
		}
		err = s.Retry(ctx, func() error {
			if open, err := s.Has(ctx, control.Menu); !open {
				return cmp.Or(err, session.ErrBlocked)
			}
			return s.TryPress(ctx, control.RowItem.With(item), s.Conn.Click)
		})
		if !errors.Is(err, session.ErrBlocked) {
			break
		}
	}
	return err
}

func (w *window) muteForever(ctx context.Context) error {
	if err := w.session.Click(ctx, control.MuteForever); err != nil {
		return err
	}
	if asked, err := w.session.Has(ctx, control.MuteDialog); !asked {
		return err
	}
	return w.session.Click(ctx, control.ConfirmMute)
}

// checkPinLimit closes the dialog about the limit with Escape. One of its buttons can unpin every chat.
func (w *window) checkPinLimit(ctx context.Context) error {
	if refused, err := w.session.Has(ctx, control.RowMenuDialog); !refused {
		return err
	}
	return errors.Join(
		failure.New(failure.PinLimit, "WhatsApp did not pin %q: its limit, usually 3 chats, is reached. Ask the user which to unpin.", w.chat.Name),
		w.session.EscapeFrom(ctx, control.RowMenuDialog))
}

func (w *window) closeRowMenu(ctx context.Context) error {
	return errors.Join(w.session.EscapeFrom(ctx, control.MuteDialog), w.session.CloseMenu(ctx))
}
