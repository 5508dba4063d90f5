package compose

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// undoLeftovers undoes the work that dead processes left in this chat, whose box holds current.
func (c *composition) undoLeftovers(ctx context.Context, current string) error {
	leftovers, err := c.parts.Outbox.Leftovers(c.chat.Name)
	if err != nil {
		return err
	}
	for _, left := range leftovers {
		here, err := c.holds(ctx, left.Holding)
		if err == nil && here {
			c.leftover, c.begun = left.Later(current), true
			err = c.undoHere(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// abandon undoes the work after a failure, and says so if it could not.
func (c *composition) abandon(ctx context.Context, cause error) error {
	cause = c.parts.Session.Browser.Explain(cause)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), session.CleanUpTimeout)
	defer cancel()
	const tries = 3
	var err error
	for try := 0; c.begun && try < tries; try++ {
		if err = c.parts.Session.Run(ctx, func() error { return c.returnToChat(ctx) }); err == nil {
			err = c.undoHere(ctx)
		}
	}
	if err == nil {
		return cause
	}
	slog.Error("could not undo the typing", "chat", c.chat.Name, "error", err)
	return fmt.Errorf("%w Half-typed text may remain in the chat's box. The next send to this chat removes it and restores any draft, which `whatsapp-mcp audit` also shows", cause)
}

// returnToChat pins our chat again after a dropped socket, a reload, a dialog or the user's click on another chat.
func (c *composition) returnToChat(ctx context.Context) error {
	if !c.pinUnverified {
		if _, err := c.parts.Session.Page.Composer(ctx); jsbundle.TagOf(err) != jsbundle.Moved {
			return err
		}
	}
	err := c.parts.Chats.Enter(ctx, c.chat)
	if c.chat.Stored == nil && c.anchorMessageID != "" && jsbundle.TagOf(err) == jsbundle.Moved {
		// Our own text has changed the row by which the chat was known.
		_, err = c.parts.Chats.Open(ctx, chatlist.Address{Name: c.chat.Name, Holding: c.anchorMessageID}, true, func(chatlist.Target) error { return nil })
	}
	c.pinUnverified = err != nil
	return err
}

// markNotTaken records that the message was found unsent after its click. Only that lets a repeat send it.
func (c *composition) markNotTaken() error {
	if c.leftover.AttemptAt.IsZero() {
		return nil
	}
	return c.parts.Outbox.MarkNotTaken(c.leftover.AttemptAt)
}

// undoHere takes our text and our file out of the pinned chat, and puts the user's text back.
func (c *composition) undoHere(ctx context.Context) error {
	s := c.parts.Session
	if err := s.AwaitIdleUser(ctx); err != nil {
		return err
	}
	discarded, err := c.discardPreview(ctx)
	if err != nil {
		return err
	}
	view, err := c.parts.View(ctx)
	if err != nil {
		return err
	}
	if !c.leftover.Attaching && c.leftover.Text != "" && strings.HasPrefix(view.Text, c.leftover.Text) {
		if err := c.markNotTaken(); err != nil {
			return err
		}
	}
	if untouched, err := c.isUntouched(ctx); err != nil {
		return err
	} else if untouched && len(c.leftover.Typed) > 0 && !discarded {
		c.leftover.Typed = []string{view.Text} // Whatever the editor made of it, it is ours.
	}
	restored, found := c.leftover.Undo(view.Text)
	if restored != view.Text && view.Attaching {
		return session.Moved("the user has attached a file")
	}
	if restored != view.Text {
		// From here on, all of the user's text is a draft to be restored.
		c.leftover.Draft = restored
		if err := c.record(view.Text); err != nil {
			return err
		}
		if err := c.box.Erase(ctx, view.Text); err != nil {
			return err
		}
		if err := c.record(); err != nil {
			return err
		}
		if err := c.box.Fill(ctx, restored); err != nil {
			return err
		}
	}
	if view.Quoting && c.leftover.Quoting && (found || discarded || view.Text == "") {
		if err := s.Closer(control.CancelQuote)(ctx); err != nil {
			return err
		}
	}
	return c.finish()
}
