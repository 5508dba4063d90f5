package whatsapp

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// enterNamesake opens a chat whose header would not tell it from another. The
// proof is that no chat with the title was open at our click, and that the row
// which we clicked is the selected one after the pin.
func (w *window) enterNamesake(ctx context.Context, chat resolved) (err error) {
	for deadline := time.Now().Add(w.pageWait()); time.Now().Before(deadline); {
		if chat, err = w.closeNamesake(ctx, chat); err != nil {
			return err
		}
		var before jsbundle.ListView
		err = w.pressRow(ctx, chat, func(ctx context.Context, point cdp.Point) (err error) {
			if before, err = w.list(ctx); err != nil {
				return err
			}
			return w.conn.Click(ctx, point)
		})
		if err == nil {
			err = w.pinClicked(ctx, chat, before.Rows, deadline)
		}
		if !errors.Is(err, errRowMoved) && !errors.Is(err, wait.ErrTimeout) {
			return err
		}
	}
	return w.errNotOpened(chat)
}

// pinClicked returns wait.ErrTimeout when the click was lost.
func (w *window) pinClicked(ctx context.Context, chat resolved, before []jsbundle.ChatRow, deadline time.Time) error {
	selected := func() (bool, error) {
		view, err := w.list(ctx)
		row, found := chat.follow(before, view.Rows)
		return found && row.Selected, err
	}
	if err := wait.Until(ctx, firstClickWait, "the click", selected); err != nil {
		return err
	}
	title, err := w.awaitChat(ctx, chat, time.Until(deadline))
	if err == nil {
		err = w.page.PinChat(ctx, title)
	}
	if err != nil {
		return err
	}
	if ours, err := selected(); err != nil {
		return err
	} else if !ours {
		return moved("another chat was opened")
	}
	return w.restorePane(ctx)
}

// closeNamesake closes the open chat if it has this one's title, and returns this one as its row then looks.
func (w *window) closeNamesake(ctx context.Context, chat resolved) (resolved, error) {
	view, err := w.page.Window(ctx)
	if err != nil || !sameTitle(nullable.Value(view.OpenChat), chat.Name) {
		return chat, err
	}
	if _, err := w.findRow(ctx, chat); err != nil {
		return chat, err
	}
	before, err := w.list(ctx)
	if err == nil {
		err = w.closeChat(ctx)
	}
	if err != nil {
		return chat, err
	}
	after, err := w.awaitList(ctx, "the chat to close", func(view jsbundle.ListView) bool {
		return !slices.ContainsFunc(view.Rows, func(row jsbundle.ChatRow) bool { return row.Selected && sameTitle(row.Name, chat.Name) })
	})
	if row, found := chat.follow(before.Rows, after.Rows); found {
		chat.ChatRow = row
	}
	return chat, err
}

// follow finds the chat's row in a later view. A row shows its draft only while
// the chat is closed, so a changed row counts if none of its namesakes has
// changed or moved.
func (r resolved) follow(before, after []jsbundle.ChatRow) (jsbundle.ChatRow, bool) {
	if i := slices.IndexFunc(after, r.is); i >= 0 {
		return after[i], true
	}
	titled := func(rows []jsbundle.ChatRow) []jsbundle.ChatRow {
		return slices.DeleteFunc(slices.Clone(rows), func(row jsbundle.ChatRow) bool { return !sameTitle(row.Name, r.Name) })
	}
	before, after = titled(before), titled(after)
	ours := slices.IndexFunc(before, r.is)
	if ours < 0 || len(before) != len(after) {
		return jsbundle.ChatRow{}, false
	}
	for i, was := range before {
		if !near(was.Offset, after[i].Offset) || (i != ours && (listed{ChatRow: was}).ref() != (listed{ChatRow: after[i]}).ref()) {
			return jsbundle.ChatRow{}, false
		}
	}
	return after[ours], true
}

// findLandmark returns the id of a message by which a namesake can be known again, or "".
func (w *window) findLandmark(ctx context.Context, chat resolved) (string, error) {
	if !chat.namesake {
		return "", nil
	}
	s, err := w.scrollerAtEnd(ctx)
	if err != nil || len(s.rows) == 0 {
		return "", err
	}
	return s.rows[0].BareID, nil
}
