package chatlist

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// place is a chat that is or was open. The zero value is none.
type place struct {
	title string
	// ids are known while the store serves.
	ids []string
	// ref is known if the chat's row was on screen.
	ref string
}

func (r Target) place() place {
	return place{title: r.Name, ids: nullable.Value(r.Stored).Aliases}
}

func (p place) is(other place) bool {
	if len(p.ids) > 0 && len(other.ids) > 0 {
		return slices.ContainsFunc(p.ids, func(id string) bool { return slices.Contains(other.ids, id) })
	}
	return chatname.SameTitle(p.title, other.title)
}

// here is the open chat.
func (l *List) here(ctx context.Context) (open place, _ error) {
	view, err := session.RetryWhileAbsent(ctx, l.session.PageWait(), func() (jsbundle.WindowView, error) { return l.session.Page.Window(ctx) })
	if open.title = nullable.Value(view.OpenChat); err == nil && open.title != "" && l.directory != nil {
		open.ids, err = jsbundle.Call[[]string](ctx, l.session.Page, "openChatIds", nil)
	}
	return open, err
}

// usersChat is the chat that the user had open when we took the window.
type usersChat struct {
	theirs place
	// ours is the chat that we went to instead, or none if we only closed theirs.
	ours place
}

// leave is called before the open chat is changed. It notes where the user was, unless we opened that chat ourselves.
func (l *List) leave(ctx context.Context, next place) (err error) {
	if l.left, err = l.here(ctx); err != nil {
		return err
	}
	if attaching, err := l.session.Has(ctx, control.Preview); err != nil {
		return err
	} else if attaching {
		return failure.New(failure.WindowBusy, "A file is waiting to be sent in the open chat, and leaving the chat could lose it. Ask the user to send or close it.")
	}
	if l.directory == nil {
		list, err := l.list(ctx)
		if err != nil {
			return err
		}
		l.leftRows = list.Rows
		// The pane may have moved on from the row since the operation began.
		rows := slices.Concat(list.Rows, l.pane.found.Rows)
		if i := slices.IndexFunc(rows, func(row jsbundle.ChatRow) bool { return row.Selected && chatname.SameTitle(row.Name, l.left.title) }); i >= 0 {
			l.left.ref = Row{ChatRow: rows[i]}.ref()
		}
	}
	if l.users == nil || (l.left.title != "" && !l.left.is(l.users.ours) && !l.left.is(l.users.theirs)) {
		l.users = &usersChat{theirs: l.left}
	}
	l.users.ours = next
	return nil
}

// KeepClosed tells GiveBack not to reopen the chat that Close closed.
func (l *List) KeepClosed() { l.users = nil }

// HasChanged reports whether GiveBack has anything to do.
func (l *List) HasChanged() bool {
	return l.users != nil || l.pane.changed || !l.pane.scrolledAt.IsZero()
}

// GiveBack leaves the window as the operation found it. A chat that we left open
// would have its next messages marked read with nobody looking.
func (l *List) GiveBack(ctx context.Context) error {
	return errors.Join(l.restoreChat(ctx), l.restorePane(ctx))
}

func (l *List) restoreChat(ctx context.Context) error {
	if l.users == nil {
		return nil
	}
	users := *l.users
	if err := l.session.AwaitIdleUser(ctx); err != nil {
		return err
	}
	open, err := l.here(ctx)
	// A user who has gone to another chat, or has begun to write in ours, stays there.
	if err != nil || (open.title != "" && !open.is(users.ours)) {
		return err
	}
	if writing, err := jsbundle.Call[bool](ctx, l.session.Page, "userWroteInOpenChat", nil); err != nil || writing {
		return err
	}
	if users.theirs.title != "" {
		if chat, found := l.recall(ctx, users.theirs); found {
			if err := l.Enter(ctx, chat); err == nil || errors.Is(err, errBeganTyping) {
				return nil
			}
		}
		// The cause is left out, because it would name a chat that may be hidden.
		slog.Warn("could not reopen the user's chat, so no chat is left open")
	}
	return l.Close(ctx)
}

// recall finds a chat that was open, even a hidden one, in the store or among the rows of the last scan.
func (l *List) recall(ctx context.Context, was place) (Target, bool) {
	if l.directory != nil {
		chat, err := l.directory.recall(ctx, was.ids)
		return chat, err == nil
	}
	matches := targets(was.title, l.cache.rows)
	if len(matches) > 1 && was.ref != "" {
		matches = byRef(was.ref, matches)
	}
	if len(matches) != 1 {
		return Target{}, false
	}
	return matches[0], chatname.SameTitle(matches[0].Name, was.title)
}

var errBeganTyping = session.Moved("the user began to type just as another chat was opened")

// returnToTypist undoes our click on a row if the user began to type before that chat appeared. The page holds their keys meanwhile.
func (l *List) returnToTypist(ctx context.Context) error {
	if holding, err := jsbundle.Call[bool](ctx, l.session.Page, "endSwitch", nil); !holding {
		return err
	}
	chat, found := l.recall(ctx, l.left)
	if before := slices.IndexFunc(l.leftRows, func(row jsbundle.ChatRow) bool { return row.Selected }); (!found || chat.Namesake) && before >= 0 {
		// A namesake is known by its row, which now shows the draft.
		if view, err := l.list(ctx); err == nil {
			chat = Target{Row: Row{l.leftRows[before], view.Kind}, Namesake: true}
			chat.ChatRow, found = chat.follow(l.leftRows, view.Rows)
		}
	}
	if !found || l.enter(ctx, chat) != nil {
		slog.Warn("could not reopen the chat in which the user began to type")
	}
	_, err := l.session.Editor(jsbundle.Composer).Text(ctx, session.EditorWait)
	return errors.Join(errBeganTyping, err, l.session.Do(ctx, "releaseKeys", nil))
}
