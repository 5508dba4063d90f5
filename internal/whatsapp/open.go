package whatsapp

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// inChat runs an operation in a chat that it only reads.
func inChat[R any](ctx context.Context, c *Client, address Address, operate func(*window, resolved) (R, error)) (result R, err error) {
	if err := c.mayRead(address); err != nil {
		return result, err
	}
	return use(ctx, c, func(w *window) (R, error) {
		chat, err := w.open(ctx, address, false)
		if err != nil {
			return result, err
		}
		return operate(w, chat)
	})
}

// open resolves an address, then opens and pins its chat.
func (w *window) open(ctx context.Context, address Address, recount bool) (resolved, error) {
	if err := w.letUserFinish(ctx, address.Name); err != nil {
		return resolved{}, err
	}
	if address.Holding != "" {
		return w.openHolding(ctx, address)
	}
	chat, err := w.resolve(ctx, address, recount)
	if err != nil {
		return chat, err
	}
	return chat, w.enter(ctx, chat)
}

// firstClickWait is how long a click gets before it counts as lost. It doubles
// each time, because a chat can also be slow to appear.
const firstClickWait = time.Second

func (w *window) enter(ctx context.Context, chat resolved) error {
	if chat.namesake {
		return w.enterNamesake(ctx, chat)
	}
	deadline := time.Now().Add(w.pageWait())
	for clickWait := firstClickWait; ; {
		view, err := w.page.Window(ctx)
		if err != nil {
			return err
		}
		row, err := w.findRow(ctx, chat)
		if err != nil {
			return err
		}
		titled := view.OpenChat != nil && sameTitle(*view.OpenChat, chat.Name)
		if titled && row.Selected {
			return w.pin(ctx, *view.OpenChat)
		}
		if time.Now().After(deadline) {
			return w.errNotOpened(chat)
		}
		// The header could not tell this chat from the one that is open now.
		if titled {
			if err := w.closeChat(ctx); err != nil {
				return err
			}
			continue
		}
		// A second click on a chat that is merely slow would start it over.
		if clickWait == firstClickWait || !row.Selected {
			err = w.pressFound(ctx, row, w.conn.Click)
		}
		title := ""
		if err == nil {
			title, err = w.awaitChat(ctx, chat, min(clickWait, time.Until(deadline)))
		}
		switch {
		case err == nil:
			return w.pin(ctx, title)
		case errors.Is(err, wait.ErrTimeout):
			clickWait *= 2
		case !errors.Is(err, errRowMoved):
			return err
		}
	}
}

func (w *window) errNotOpened(chat resolved) error {
	return failure.New(failure.ChatNotFound, "%q is listed, but WhatsApp did not open it within %s. Nothing was typed. Try again.", chat.Name, w.pageWait())
}

func (w *window) awaitChat(ctx context.Context, chat resolved, limit time.Duration) (title string, err error) {
	err = w.awaitWindow(ctx, limit, func(view jsbundle.WindowView) bool {
		title = nullable.Value(view.OpenChat)
		return sameTitle(title, chat.Name)
	})
	return title, err
}

func (w *window) pin(ctx context.Context, title string) error {
	if err := w.page.PinChat(ctx, title); err != nil {
		return err
	}
	return w.restorePane(ctx)
}

// closeChat keeps the chat's draft. One Escape may only close a menu or a pop-up.
func (w *window) closeChat(ctx context.Context) (err error) {
	for range 4 {
		if err := w.conn.Press(ctx, cdp.Escape); err != nil {
			return err
		}
		err = w.awaitWindow(ctx, firstClickWait/2, func(view jsbundle.WindowView) bool { return view.OpenChat == nil })
		if !errors.Is(err, wait.ErrTimeout) {
			break
		}
	}
	return err
}
