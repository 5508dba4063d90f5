package chatlist

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// enterNamesake opens a chat whose header would not tell it from another. The
// proof is that no chat with the title was open at our click, and that the row
// which we clicked is the selected one after the pin.
func (l *List) enterNamesake(ctx context.Context, chat Target) (err error) {
	for deadline := time.Now().Add(l.session.PageWait()); time.Now().Before(deadline); {
		if chat, err = l.closeNamesake(ctx, chat); err != nil {
			return err
		}
		if err := l.leave(ctx, chat.place()); err != nil {
			return err
		}
		var before jsbundle.ListView
		err = l.pressRow(ctx, chat, func(ctx context.Context, point cdp.Point) (err error) {
			if before, err = l.list(ctx); err != nil {
				return err
			}
			return l.session.Conn.Click(ctx, point)
		})
		if err == nil {
			err = l.pinClicked(ctx, chat, before.Rows, deadline)
		}
		if !errors.Is(err, errRowMoved) && !errors.Is(err, wait.ErrTimeout) {
			return err
		}
	}
	return l.errNotOpened(chat)
}

// pinClicked returns wait.ErrTimeout when the click was lost.
func (l *List) pinClicked(ctx context.Context, chat Target, before []jsbundle.ChatRow, deadline time.Time) error {
	selected := func() (bool, error) {
		view, err := l.list(ctx)
		row, found := chat.follow(before, view.Rows)
		return found && row.Selected, err
	}
	if err := wait.Until(ctx, firstClickWait, "the click", selected); err != nil {
		return err
	}
	title, err := l.awaitChat(ctx, chat, time.Until(deadline))
	if err == nil {
		err = l.session.Page.PinChat(ctx, title)
	}
	if err != nil {
		return err
	}
	if ours, err := selected(); err != nil {
		return err
	} else if !ours {
		return session.Moved("another chat was opened")
	}
	return nil
}

// closeNamesake closes the open chat if it has this one's title, and returns this one as its row then looks.
func (l *List) closeNamesake(ctx context.Context, chat Target) (Target, error) {
	view, err := l.session.Page.Window(ctx)
	if err != nil || !chatname.SameTitle(nullable.Value(view.OpenChat), chat.Name) {
		return chat, err
	}
	if _, _, err := l.findRow(ctx, chat); err != nil {
		return chat, err
	}
	before, err := l.list(ctx)
	if err == nil {
		err = l.Close(ctx)
	}
	if err != nil {
		return chat, err
	}
	after, err := l.awaitList(ctx, "the chat to close", func(view jsbundle.ListView) bool {
		return !slices.ContainsFunc(view.Rows, func(row jsbundle.ChatRow) bool { return row.Selected && chatname.SameTitle(row.Name, chat.Name) })
	})
	if row, found := chat.follow(before.Rows, after.Rows); found {
		chat.ChatRow = row
	}
	return chat, err
}

// follow finds the chat's row in a later view. A row shows its draft only while
// the chat is closed, so a changed row counts if none of its namesakes has
// changed or moved.
func (r Target) follow(before, after []jsbundle.ChatRow) (jsbundle.ChatRow, bool) {
	if i := slices.IndexFunc(after, r.is); i >= 0 {
		return after[i], true
	}
	titled := func(rows []jsbundle.ChatRow) []jsbundle.ChatRow {
		return slices.DeleteFunc(slices.Clone(rows), func(row jsbundle.ChatRow) bool { return !chatname.SameTitle(row.Name, r.Name) })
	}
	before, after = titled(before), titled(after)
	ours := slices.IndexFunc(before, r.is)
	if ours < 0 || len(before) != len(after) {
		return jsbundle.ChatRow{}, false
	}
	for i, was := range before {
		if !near(was.Offset, after[i].Offset) || (i != ours && !sameRow(was, after[i])) {
			return jsbundle.ChatRow{}, false
		}
	}
	return after[ours], true
}
