package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// composition is our work in a chat's composer. Each step is recorded on disk
// before it is taken, so that it can be undone even after a kill.
type composition struct {
	*window
	chat     resolved
	leftover outbox.Leftover
	// landmark is a message of the chat, if the name does not say which chat it is.
	landmark string
	// begun is set once there is something to undo.
	begun bool
	// attached is set once a file of ours is in the preview.
	attached bool
	// astray is set while the pin may be on a namesake that was opened in search of ours.
	astray bool
	// usersChat is where the user had gone when we had to come back.
	usersChat string
}

func (w *window) composer(ctx context.Context) (jsbundle.ComposerView, error) {
	return patiently(ctx, w.pageWait(), func() (jsbundle.ComposerView, error) { return w.page.Composer(ctx) })
}

// compose starts work in the pinned chat, after undoing what a dead process left there.
func (w *window) compose(ctx context.Context, chat resolved) (*composition, error) {
	c := &composition{window: w, chat: chat}
	view, err := w.composer(ctx)
	if err != nil {
		return nil, err
	}
	if view.Blocked {
		return nil, failure.New(failure.InputNotFound, "%q has no text box: only admins may write there, the contact is blocked, or the user has left the group.", chat.Name)
	}
	if c.landmark, err = w.findLandmark(ctx, chat); err != nil {
		return nil, err
	}
	leftovers, err := w.outbox.Leftovers(chat.Name)
	if err != nil {
		return nil, err
	}
	for _, left := range leftovers {
		if err := c.mend(ctx, left.Later(view.Text)); err != nil {
			return nil, err
		}
	}
	c.leftover = outbox.Leftover{Chat: chat.Name, Holding: c.landmark, Namesake: chat.namesake && c.landmark == ""}
	return c, nil
}

// isAt reports whether this is the chat that had a landmark.
func (c *composition) isAt(ctx context.Context, landmark string) (bool, error) {
	if landmark == "" || landmark == c.landmark {
		return true, nil
	}
	return c.holds(ctx, landmark)
}

func (c *composition) note(typed ...string) error {
	c.leftover.Typed, c.begun = typed, true
	return c.outbox.SaveLeftover(c.leftover)
}

// keep makes what was done final.
func (c *composition) keep() error {
	if !c.begun {
		return nil
	}
	c.begun = false
	return c.outbox.DropLeftover(c.leftover)
}

// makeRoom sees that the composer is empty. It clears a draft only when told to.
func (c *composition) makeRoom(ctx context.Context, action string, clearDraft bool) error {
	view, err := c.composer(ctx)
	switch {
	case err != nil:
		return err
	case view.Attaching:
		return failure.New(failure.DraftConflict, "The user is about to send a file in %q. Nothing was changed. Try again later.", c.chat.Name)
	case view.Text != "" && !clearDraft:
		draft := opening(view.Text, draftPreviewLength)
		return failure.New(failure.DraftConflict, "%q has an unsent draft, which was left alone: %q. Ask the user before calling again with clearDraft.", c.chat.Name, draft).
			With("draft", draft)
	case view.Quoting && !clearDraft:
		return failure.New(failure.DraftConflict, "The user has begun a reply in %q, which was left alone. Ask the user before calling again with clearDraft.", c.chat.Name)
	}
	if view.Text != "" {
		if err := c.audit.Append(audit.Entry{Action: action, Outcome: audit.Attempt, Chat: c.chat.Name, Removed: view.Text}); err != nil {
			return err
		}
		c.leftover.Draft = view.Text
		if err := c.note(); err != nil {
			return err
		}
		if err := c.erase(ctx, jsbundle.Composer, view.Text); err != nil {
			return err
		}
	}
	if view.Quoting {
		return c.closer("cancelQuote")(ctx)
	}
	return nil
}

const (
	draftPreviewLength = 2000
	sentPreviewLength  = 80
)

func (c *composition) quote(ctx context.Context, messageID string) error {
	row, err := c.revealMessage(ctx, messageID)
	if err != nil {
		return err
	}
	c.leftover.Quoting = true
	if err := c.note(); err != nil {
		return err
	}
	if err := c.chooseFromMenu(ctx, row.Message, "replyItem"); err != nil {
		return err
	}
	_, err = patiently(ctx, c.pageWait(), func() (any, error) { return c.page.PointAt(ctx, control("cancelQuote")) })
	return err
}
