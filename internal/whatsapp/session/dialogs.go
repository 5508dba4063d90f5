package session

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The text boxes of the dialogs.
const (
	EditBox         jsbundle.Editor = "edit"
	RecipientSearch jsbundle.Editor = "recipientSearch"
)

// OpenDialog clicks an item in a message's menu, and claims the dialog or selection that
// follows. It reports false if the menu has no such item. CloseDialogs must follow.
func (s *Session) OpenDialog(ctx context.Context, message *jsbundle.Message, item control.Control) (offered bool, err error) {
	// A menu that is open already may belong to another message.
	if err := s.CloseMenu(ctx); err != nil {
		return false, err
	}
	if err := s.Do(ctx, "claimDialogs", nil); err != nil {
		return false, err
	}
	defer func() {
		// After the click the menu only fades, and an Escape would close the dialog.
		if !offered || err != nil {
			CleanUp(ctx, "close the menu", s.CloseMenu)
		}
	}()
	if err := s.OpenMessageMenu(ctx, message); err != nil {
		return false, err
	}
	// Every message can be deleted, so this shows that the menu is whole and understood.
	if _, err := s.Find(ctx, control.DeleteItem); err != nil {
		return false, err
	}
	if offered, err = s.Has(ctx, item); !offered {
		// A menu that has closed meanwhile says nothing about the item.
		if _, lost := s.Page.PointAt(ctx, jsbundle.Control(control.DeleteItem)); err == nil && lost != nil {
			err = Moved("the menu closed")
		}
		return false, err
	}
	// Giving up between the click and the dialog would leave that behind.
	ctx = context.WithoutCancel(ctx)
	if err := s.Click(ctx, item); err != nil {
		return false, err
	}
	return true, wait.UnlessTimeout(s.AwaitControl(ctx, s.PageWait(), control.OurDialog, true))
}

// CloseDialogs closes what OpenDialog has led to, over a new connection if need be.
func (s *Session) CloseDialogs(ctx context.Context) error { return s.prepare(ctx) }

// FadeTime is how long an answered dialog gets to leave the page.
const FadeTime = 2 * time.Second

// closeOurDialogs leaves the dialogs that this or a dead process has claimed, with nothing answered.
func (s *Session) closeOurDialogs(ctx context.Context) (closed bool, err error) {
	const mostKeys = 8
	for range mostKeys {
		open, err := jsbundle.Call[int](ctx, s.Page, "releaseDialogs", nil)
		if err != nil || open == 0 {
			return closed, err
		}
		if err := s.Escape(ctx, control.OurDialog); err != nil && !errors.Is(err, ErrBlocked) {
			return closed, err
		}
		closed = true
		// Another Escape while a dialog fades would reach the chat, and close it.
		err = wait.Until(ctx, FadeTime, "the dialog to close", func() (bool, error) {
			now, err := jsbundle.Call[int](ctx, s.Page, "countOurDialogs", nil)
			return now != open, err
		})
		if err := wait.UnlessTimeout(err); err != nil {
			return closed, err
		}
	}
	return closed, Moved("a dialog would not close")
}
