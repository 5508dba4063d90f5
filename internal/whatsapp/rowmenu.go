package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// rowStep is one item of a chat's menu.
type rowStep struct {
	// item is its name in js/selectors/rowmenu.ts, and state is what it changes.
	item, state string
	isDone      func(store.Chat) bool
}

// menuTries bounds the repeats of a click that was lost.
const menuTries = 3

// take clicks a step's item and waits until the store shows its effect. w.chat is then up to date.
func (w *window) take(ctx context.Context, step rowStep) error {
	clicks := []control.Control{control.RowItem.With(step.item)}
	switch step.item {
	case "mute":
		clicks = append(clicks, control.MuteForever, control.ConfirmMute)
	case "unread":
		if err := w.closeIfOpen(ctx); err != nil {
			return err
		}
	}
	defer session.CleanUp(ctx, "close the chat's menu", w.session.CloseMenu)
	// The menu goes when its row moves.
	err := session.ErrBlocked
	for try := 0; try < menuTries && errors.Is(err, session.ErrBlocked); try++ {
		err = w.clickThroughMenu(ctx, clicks)
	}
	if err == nil && step.item == "read" {
		// WhatsApp puts that off while the user counts as away. It takes a moving pointer for their return, but not a click.
		err = w.session.Conn.Hover(ctx, cdp.Point{})
	}
	if err != nil {
		return err
	}
	address := Address{Name: w.chat.Stored.ID}
	err = wait.Until(ctx, w.session.PageWait(), "the chat to change", func() (bool, error) {
		chat, err := w.chats.Resolve(ctx, address, true)
		if err != nil || chat.Stored == nil {
			return false, err
		}
		if w.chat = chat; step.isDone(*chat.Stored) {
			return true, nil
		}
		if step.item == "pin" {
			err = w.checkPinLimit(ctx)
		}
		return false, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return failure.New(failure.WindowBusy, "The item %q in the menu of %q was clicked, but the chat has not changed yet. Repeating the call is safe.", step.item, w.chat.Name)
	}
	return err
}

// clickThroughMenu opens the chat's menu and clicks controls that each bring up the next. A submenu for Mute has nothing to confirm.
func (w *window) clickThroughMenu(ctx context.Context, clicks []control.Control) error {
	s := w.session
	if err := s.CloseMenu(ctx); err != nil {
		return err
	}
	if err := s.OpenPopUp(ctx, control.Menu, func() error { return w.chats.OpenMenu(ctx, w.chat) }); err != nil {
		return err
	}
	if slices.Contains(clicks, control.ConfirmMute) {
		if err := s.Do(ctx, "claimDialogs", nil); err != nil {
			return err
		}
		defer session.CleanUp(ctx, "close the dialog", s.CloseDialogs)
	}
	for i, target := range clicks {
		if target == control.ConfirmMute {
			if asked, err := s.Has(ctx, control.MuteDialog); !asked {
				return err
			}
		}
		if err := w.clickUntilTaken(ctx, target, clicks[i+1:]); err != nil {
			return w.unlessLost(ctx, err, control.Menu, control.RowMenuDialog)
		}
	}
	return nil
}

// unlessLost tells changed markup from a menu or dialog that has closed under us, which leaves none of the layers open.
func (w *window) unlessLost(ctx context.Context, missing error, layers ...control.Control) error {
	if jsbundle.TagOf(missing) != jsbundle.Absent {
		return missing
	}
	for _, layer := range layers {
		if open, err := w.session.Has(ctx, layer); open || err != nil {
			return cmp.Or(err, missing)
		}
	}
	return session.ErrBlocked
}

// clickUntilTaken repeats a click while its control stays and brings up nothing.
func (w *window) clickUntilTaken(ctx context.Context, target control.Control, later []control.Control) (err error) {
	s := w.session
	for range menuTries {
		err = s.Retry(ctx, func() error {
			if open, err := s.Has(ctx, control.Menu); !open && target.Name == control.RowItem.Name {
				return cmp.Or(err, session.ErrBlocked)
			}
			return s.TryPress(ctx, target, s.Conn.Click)
		})
		if err != nil {
			return err
		}
		err = wait.Until(ctx, s.PageWait()/menuTries, "the click to be taken", func() (bool, error) {
			if stays, err := s.Has(ctx, target); !stays || len(later) == 0 {
				return !stays, err
			}
			return s.Has(ctx, later[0])
		})
		if !errors.Is(err, wait.ErrTimeout) {
			break
		}
	}
	return err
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
