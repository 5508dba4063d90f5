// Package compose writes into the pinned chat: drafts, messages and files. Each
// step is recorded on disk before it is taken, so that it can be undone even after a kill.
package compose

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/limiter"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Composer holds what writing needs during one operation.
type Composer struct {
	Session *session.Session
	Chats   *chatlist.List
	History *history.History
	Outbox  *outbox.Outbox
	Audit   *audit.Log
	Limiter *limiter.Limiter
	Pace    config.Typing
}

// composition is one piece of work in one chat's text box.
type composition struct {
	parts Composer
	box   session.Editor
	chat  chatlist.Target
	// anchorMessageID is a message by which the chat is told from its namesakes, or "" if it has none.
	anchorMessageID string
	// leftover is what an undo needs to know, and begun is set while there is something to undo.
	leftover outbox.Leftover
	begun    bool
	// removedDraft is the draft that was cleared, as the user read it.
	removedDraft string
	// userInput is the page's count of the user's keys and clicks when the work began.
	userInput string
	// pinUnverified is set while the pin may be on a namesake that was opened in search of our chat.
	pinUnverified bool
}

// View waits for the pinned chat's text box and reports it.
func (c Composer) View(ctx context.Context) (jsbundle.ComposerView, error) {
	return session.RetryWhileAbsent(ctx, c.Session.PageWait(), func() (jsbundle.ComposerView, error) { return c.Session.Page.Composer(ctx) })
}

// begin starts work in the pinned chat, after undoing what a dead process left there.
func (c Composer) begin(ctx context.Context, chat chatlist.Target) (*composition, error) {
	work := &composition{parts: c, box: c.Session.Editor(jsbundle.Composer), chat: chat}
	view, err := c.View(ctx)
	if err != nil {
		return nil, err
	}
	if view.Blocked {
		return nil, failure.New(failure.InputNotFound, "%q has no text box: only admins may write there, the contact is blocked, or the user has left the group.", chat.Name)
	}
	if chat.Namesake {
		end, err := c.History.AtEnd(ctx)
		if err != nil {
			return nil, err
		}
		if rows := end.Rows(); len(rows) > 0 {
			work.anchorMessageID = rows[0].BareID
		}
	}
	if err := work.undoLeftovers(ctx, view.Text); err != nil {
		return nil, err
	}
	work.leftover = outbox.Leftover{Chat: chat.Name, Holding: work.anchorMessageID, Namesake: chat.Namesake && work.anchorMessageID == ""}
	work.userInput, err = c.Session.UserInput(ctx)
	return work, err
}

// holds reports whether this is the chat that had an anchor message.
func (c *composition) holds(ctx context.Context, anchorMessageID string) (bool, error) {
	if anchorMessageID == "" || anchorMessageID == c.anchorMessageID {
		return true, nil
	}
	return c.parts.History.Holds(ctx, anchorMessageID)
}

// isUntouched reports whether the user has done nothing since the work began. All text in the box is then ours.
func (c *composition) isUntouched(ctx context.Context) (bool, error) {
	now, err := c.parts.Session.UserInput(ctx)
	return err == nil && now == c.userInput, err
}

// record saves what the box may hold of ours after the next step.
func (c *composition) record(typed ...string) error {
	c.leftover.Typed, c.begun = typed, true
	return c.parts.Outbox.SaveLeftover(c.leftover)
}

// finish makes what was done final.
func (c *composition) finish() error {
	if !c.begun {
		return nil
	}
	c.begun = false
	return c.parts.Outbox.DropLeftover(c.leftover)
}

const draftPreviewLength = 2000

// makeRoom sees that the box is empty. It clears a draft only when told to.
func (c *composition) makeRoom(ctx context.Context, entry audit.Entry, clearDraft bool) error {
	view, err := c.parts.View(ctx)
	switch {
	case err != nil:
		return err
	case view.Attaching:
		return failure.New(failure.DraftConflict, "A file is waiting to be sent in %q, and was left alone. Ask the user to send or close it.", c.chat.Name)
	case view.Text != "" && !clearDraft:
		draft := Opening(view.Shown, draftPreviewLength)
		return failure.New(failure.DraftConflict, "%q has an unsent draft, which was left alone: %q. Ask the user before calling again with clearDraft.", c.chat.Name, draft).
			With("draft", draft)
	case view.Quoting && !clearDraft:
		return failure.New(failure.DraftConflict, "The user has begun a reply in %q, which was left alone. Ask the user before calling again with clearDraft.", c.chat.Name)
	}
	if view.Text != "" {
		entry.Outcome, entry.Removed, entry.Text, entry.File = audit.Attempt, view.Shown, "", ""
		if err := c.parts.Audit.Append(entry); err != nil {
			return err
		}
		c.leftover.Draft, c.removedDraft = view.Text, view.Shown
		if err := c.record(); err != nil {
			return err
		}
		if err := c.box.Erase(ctx, view.Text); err != nil {
			return err
		}
	}
	if view.Quoting {
		return c.parts.Session.Closer(control.CancelQuote)(ctx)
	}
	return nil
}

// SetDraft replaces the pinned chat's draft with text, which may be "", and returns the draft that it removed.
func (c Composer) SetDraft(ctx context.Context, chat chatlist.Target, entry audit.Entry, text string, clearDraft bool) (string, error) {
	work, err := c.begin(ctx, chat)
	if err != nil {
		return "", err
	}
	if err = work.makeRoom(ctx, entry, clearDraft); err == nil && text != "" {
		err = work.replace(ctx, "", text)
	}
	if err != nil {
		return "", work.abandon(ctx, err)
	}
	return work.removedDraft, work.finish()
}
