package chatlist

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// enterStored opens a chat that the store knows, and pins it by its title and its ids.
func (l *List) enterStored(ctx context.Context, chat Target) error {
	open, err := l.here(ctx)
	if err == nil && (len(open.ids) == 0 || !open.is(chat.place())) {
		open, err = l.switchTo(ctx, chat)
	}
	if err != nil {
		return err
	}
	if !chatname.SameTitle(open.title, chat.Name) {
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
	// A search for a contact's number leaves their namesakes out.
	if chat.Namesake && chat.pane == searchPane {
		chat.query, chat.Namesake = cmp.Or(chat.Stored.Number, chat.query), false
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
		return chatname.SameTitle(open.title, chat.Name), nil
	})
	if errors.Is(err, wait.ErrTimeout) {
		err = l.errNotOpened(chat)
	}
	return open, err
}

// IsOpen reports whether a chat is the open one. The rows cannot tell it from a namesake.
func (l *List) IsOpen(ctx context.Context, chat Target) (bool, error) {
	open, err := l.here(ctx)
	return open.is(chat.place()), err
}
