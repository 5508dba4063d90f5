package whatsapp

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// mend undoes an earlier composition, unless that was in a namesake.
func (c *composition) mend(ctx context.Context, left outbox.Leftover) error {
	if here, err := c.isAt(ctx, left.Holding); err != nil || !here {
		return err
	}
	c.leftover, c.begun = left, true
	return c.undoHere(ctx)
}

// abandon undoes the composition after a failure, and says so if it could not.
func (c *composition) abandon(ctx context.Context, cause error) error {
	cause = c.explain(cause)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tidyTimeout)
	defer cancel()
	const tries = 3
	var err error
	for try := 0; c.begun && try < tries; try++ {
		if err = c.comeBack(ctx); err == nil {
			err = c.undoHere(ctx)
		}
	}
	if err == nil {
		return cause
	}
	slog.Error("could not undo the typing", "chat", c.chat.Name, "error", err)
	return fmt.Errorf("%w Half-typed text may remain in the chat's box. The next send to this chat removes it and restores any draft, which `whatsapp-mcp audit` also shows", cause)
}

// undoHere takes our text out of the pinned chat's composer and puts the user's back.
func (c *composition) undoHere(ctx context.Context) error {
	view, err := c.composer(ctx)
	if err != nil {
		return err
	}
	restored, found := c.leftover.Undo(view.Text)
	// Someone else's text is in the box, and they may not have finished.
	if restored != view.Text && restored != c.leftover.Draft {
		if err := c.awaitIdleUser(ctx); err != nil {
			return err
		}
		if view, err = c.composer(ctx); err != nil {
			return err
		}
		restored, found = c.leftover.Undo(view.Text)
	}
	if restored != view.Text {
		// From here on, all of the user's text is a draft to be restored.
		c.leftover.Draft = restored
		if err := c.note(view.Text); err != nil {
			return err
		}
		if err := c.erase(ctx, jsbundle.Composer, view.Text); err != nil {
			return err
		}
		if err := c.note(); err != nil {
			return err
		}
		if err := c.fill(ctx, jsbundle.Composer, restored); err != nil {
			return err
		}
	}
	if view.Quoting && c.leftover.Quoting && (found || view.Text == "") {
		if err := c.closer("cancelQuote")(ctx); err != nil {
			return err
		}
	}
	return c.keep()
}
