package chatlist

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// RecipientQuery returns what finds a stored chat in the list of chats to forward to,
// and whether it has a namesake there. Only a number tells namesakes apart.
func (l *List) RecipientQuery(ctx context.Context, chat Target) (query string, namesake bool, err error) {
	contacts, err := l.directory.contacts(ctx)
	if err != nil {
		return "", false, err
	}
	namesake = slices.ContainsFunc(slices.Concat(l.directory.listed(), contacts), func(other store.Chat) bool {
		return other.ID != chat.Stored.ID && chatname.SameTitle(other.Name, chat.Name)
	})
	switch {
	case chat.Stored.Number != "":
		return strings.TrimPrefix(chat.Stored.Number, "+"), namesake, nil
	case namesake:
		return "", true, failure.New(failure.InvalidArgument,
			"Another chat is called %q too, and WhatsApp's list of chats to forward to cannot tell them apart. Nothing was sent. Ask the user to forward it, or to rename one.", chat.Name)
	}
	return searchable(chat.Name), false, nil
}

// FollowTo waits for the page to go from one chat to another by itself, as it does after a forward. GiveBack then undoes that.
func (l *List) FollowTo(ctx context.Context, from, to Target) {
	ctx = context.WithoutCancel(ctx)
	err := wait.Until(ctx, session.FadeTime, "the chat to open", func() (bool, error) {
		open, err := l.here(ctx)
		return !open.is(from.place()) || open.is(to.place()), err
	})
	l.left, l.leftRows = from.place(), nil
	if err := l.returnToTypist(ctx); err != nil {
		slog.Debug("the user's keys may have been held", "error", err)
	}
	if err != nil {
		slog.Debug("the page stayed in its chat", "error", err)
		return
	}
	if l.users == nil {
		l.users = &usersChat{theirs: from.place()}
	}
	l.users.ours = to.place()
}
