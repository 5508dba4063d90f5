package chatlist

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// enterStored opens a chat that the store knows, and pins it by its title and its ids.
func (l *List) enterStored(ctx context.Context, chat Target) error {
	open, err := l.here(ctx)
	if err == nil && !(len(open.ids) > 0 && open.is(chat.place())) {
		open, err = l.switchTo(ctx, chat)
	}
	if err != nil {
		return err
	}
	if !SameTitle(open.title, chat.Name) {
		return session.Moved("the chat was renamed")
	}
	return l.session.Do(ctx, "pinChat", map[string]any{"title": open.title, "ids": chat.Stored.Aliases})
}

// switchTo asks the page to open a chat. It clicks a row for a contact, or if the page has no such function.
func (l *List) switchTo(ctx context.Context, chat Target) (place, error) {
	if len(chat.Stored.PageIDs) > 0 {
		err := l.askToOpen(ctx, chat)
		if err == nil {
			return l.awaitStored(ctx, chat)
		}
		why, unavailable := store.NotUnderstood(err)
		if !unavailable {
			return place{}, err
		}
		slog.Debug("the chat is opened by its row", "detail", why)
	}
	if chat.Namesake && chat.pane == searchPane {
		chat.query, chat.Namesake = cmp.Or(chat.Stored.Number, chat.query), chat.Stored.Number == ""
	}
	if err := l.enterByRow(ctx, chat); err != nil {
		return place{}, err
	}
	return l.here(ctx)
}

func (l *List) askToOpen(ctx context.Context, chat Target) error {
	var refusal error
	err := l.session.Retry(ctx, func() error {
		if err := l.leave(ctx, chat.place()); err != nil {
			return err
		}
		err := l.session.Do(ctx, "openChatById", chat.Stored.PageIDs[0])
		// Waiting does not bring back a function.
		if jsbundle.TagOf(err) == jsbundle.Outdated {
			refusal, err = err, nil
		}
		return err
	})
	return cmp.Or(err, refusal)
}

func (l *List) awaitStored(ctx context.Context, chat Target) (open place, err error) {
	err = wait.Until(ctx, l.session.PageWait(), "the chat to open", func() (bool, error) {
		if open, err = l.here(ctx); err != nil || len(open.ids) == 0 || open.is(l.left) {
			return false, err
		}
		if !open.is(chat.place()) {
			return false, session.Moved("another chat was opened")
		}
		return SameTitle(open.title, chat.Name), nil
	})
	if errors.Is(err, wait.ErrTimeout) {
		err = l.errNotOpened(chat)
	}
	return open, err
}

// approach scrolls to where the store's order puts a chat's row, and returns that offset.
// Rows differ in height, so each step corrects the last by the rows that it finds.
func (l *List) approach(ctx context.Context, chat Target, view jsbundle.ListView) (offset float64, _ jsbundle.ListView, err error) {
	const steps = 4
	order := where(l.directory.all, func(other store.Chat) bool { return other.Listed && other.Archived == chat.Stored.Archived })
	wanted := slices.IndexFunc(order, func(other store.Chat) bool { return other.ID == chat.Stored.ID })
	for step := 0; err == nil && step < steps && len(view.Rows) > 0 && !slices.ContainsFunc(view.Rows, chat.is); step++ {
		first := view.Rows[0]
		at := slices.IndexFunc(order, func(other store.Chat) bool { return SameTitle(other.Name, first.Name) })
		if wanted < 0 || at < 0 {
			break
		}
		offset = first.Offset + float64(wanted-at)*view.Extent/float64(len(order))
		view, err = l.scrollList(ctx, view, offset-view.Scroll.Viewport/4)
	}
	return offset, view, err
}
