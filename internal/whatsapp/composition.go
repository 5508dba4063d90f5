package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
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

// mend undoes an earlier composition, unless that was in a namesake.
func (c *composition) mend(ctx context.Context, left outbox.Leftover) error {
	if here, err := c.isAt(ctx, left.Holding); err != nil || !here {
		return err
	}
	c.leftover, c.begun = left, true
	return c.undoHere(ctx)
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
		return failure.New(failure.DraftConflict, "%q has an unsent draft, which was left alone: %q. Ask the user before calling again with clearDraft.", c.chat.Name, printable.Preview(view.Text, draftPreviewLength)).
			With("draft", printable.Preview(view.Text, draftPreviewLength))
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

// put replaces our text, or nothing, with text in one go.
func (c *composition) put(ctx context.Context, ours, text string) error {
	if err := c.note(ours); err != nil {
		return err
	}
	if err := c.erase(ctx, jsbundle.Composer, ours); err != nil {
		return err
	}
	if err := c.note(text); err != nil {
		return err
	}
	return c.fill(ctx, jsbundle.Composer, text)
}

// write types text as a person would, and stops as soon as the box holds anything else.
func (c *composition) write(ctx context.Context, text string) error {
	pace, keys := c.config.Typing, graphemes(text)
	if pace.Enabled && len(keys) > pace.MaxMessageChars {
		slog.Warn("the text is longer than WA_MCP_TYPING_MAX_MESSAGE_CHARS, so it is inserted at once", "characters", len(keys))
	}
	if !pace.Enabled || len(keys) > pace.MaxMessageChars {
		return c.put(ctx, "", text)
	}
	if err := c.focus(ctx, jsbundle.Composer, ""); err != nil {
		return err
	}
	typed := ""
	for i, key := range keys {
		started := time.Now()
		progress.Report(ctx, "Typing", int64(i), int64(len(keys)))
		got, err := c.press(ctx, typed, key)
		if err != nil {
			return err
		}
		if got != typed+key {
			if got != typed && !becameEmoji(typed+key, got) {
				return moved("someone typed in the same box")
			}
			// What is pasted stays as it is.
			if err := c.put(ctx, got, text); err != nil {
				return err
			}
			break
		}
		typed = got
		if err := wait.Pause(ctx, delayAfter(key, pace, rand.Float64)-time.Since(started)); err != nil {
			return err
		}
	}
	return wait.Pause(ctx, delayBeforeSend(pace, rand.Float64))
}

// press adds one grapheme and returns what the composer then holds.
func (c *composition) press(ctx context.Context, typed, key string) (string, error) {
	if err := c.note(typed+key, typed); err != nil {
		return "", err
	}
	insert := c.typeText
	if key == "\n" || key == "\t" {
		insert = c.page.Paste // No Enter is ever pressed, so none can send or pick from a pop-up.
	}
	err := insert(ctx, jsbundle.Edit{Editor: jsbundle.Composer, Text: typed, Insert: key})
	if jsbundle.TagOf(err) == jsbundle.Moved {
		// The key did not land, so the same letter in the box is the user's.
		return "", errors.Join(err, c.note(typed))
	}
	if err != nil {
		return "", err
	}
	return c.changedText(ctx, jsbundle.Composer, typed)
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
