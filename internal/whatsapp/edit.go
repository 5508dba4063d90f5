package whatsapp

import (
	"cmp"
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

const (
	editLimit = 15 * time.Minute
	// clockSlack is how far the page's clock, which follows the server's, may be ahead of ours.
	clockSlack = 2 * time.Minute
)

var errTooLateToEdit error = failure.New(failure.TooLate, "WhatsApp allows an edit for 15 minutes after sending, and those have passed. Nothing was changed.")

// Change is what became of one of the user's messages.
type Change struct {
	// Changed is false if the message already was as wanted.
	Changed      bool   `json:"changed"`
	PreviousText string `json:"previousText,omitempty"`
	// Pending is set for an edit that shows the clock: the server has not taken it, so only the user sees it.
	Pending bool `json:"pending,omitempty"`
}

// Edit replaces the text or caption of one of the user's messages. Whoever it mentioned stays mentioned where the new text has their @name.
func (c *Client) Edit(ctx context.Context, address Address, messageID, text string) (_ Change, err error) {
	if text, err = compose.Sendable(text); err != nil || text == "" {
		return Change{}, cmp.Or(err, errBlankText)
	}
	op := operation{effect: sends, chat: address, entry: audit.Entry{Action: "edit_message", Text: text, MessageID: messageID}}
	return run(ctx, c, op, func(w *window) (Change, error) {
		message, err := w.ownMessage(ctx, messageID, "edited")
		switch {
		case err != nil:
			return Change{}, err
		case message.Deleted:
			return Change{}, failure.New(failure.InvalidArgument, "This message has been deleted.")
		case message.Body == text:
			w.entry.Outcome = duplicateOutcome
			return Change{Pending: message.Status == compose.StatusPending}, nil
		case olderThan(message, editLimit):
			return Change{}, errTooLateToEdit
		}
		w.entry.Removed = message.Body
		defer w.closeDialogs(ctx)
		if err := w.saveEdit(ctx, message, text); err != nil {
			return Change{}, err
		}
		pending, err := w.confirmEdit(ctx, message.ID, text)
		return Change{Changed: true, PreviousText: message.Body, Pending: pending}, err
	})
}

// saveEdit returns nil once the button may have been pressed.
func (w *window) saveEdit(ctx context.Context, message store.Message, text string) error {
	switch row, err := w.openDialog(ctx, message, control.EditItem); {
	case err != nil:
		return err
	case row == nil && olderThan(message, editLimit-clockSlack):
		return errTooLateToEdit
	case row == nil:
		return failure.New(failure.InvalidArgument, "WhatsApp offers no edit for this message. It edits only texts and captions that have been sent, and no forwarded ones.")
	}
	box := w.session.Editor(session.EditBox)
	old, err := box.Text(ctx, w.session.PageWait())
	if err == nil && old == "" {
		old, err = box.ChangedText(ctx, "")
	}
	if err != nil {
		return err
	}
	typed, same := compose.Reworded(old, message.Body, text, message.Mentions)
	if !same {
		return session.Moved("the edit box holds another message")
	}
	if err := box.Erase(ctx, old); err != nil {
		return err
	}
	if err := box.Fill(ctx, typed); err != nil {
		return err
	}
	_, err = w.composer.Commit(ctx, control.SaveEdit.With(typed), text, *w.entry, func() error { return nil })
	return err
}

func (w *window) confirmEdit(ctx context.Context, id, text string) (pending bool, _ error) {
	var shownAt time.Time
	err := w.awaitEffect(ctx, func() (bool, error) {
		now, err := w.storedMessage(ctx, w.chat, id)
		if err != nil || now.Body != text {
			return false, err
		}
		shownAt, pending = cmp.Or(shownAt, time.Now()), now.Status == compose.StatusPending
		return !pending || time.Since(shownAt) > compose.TickWait, nil
	})
	if shownAt.IsZero() {
		return false, failure.New(failure.SendNotConfirmed, "The edit was saved, but the message does not show it yet (%w). Repeating the call is safe.", err)
	}
	return pending, nil
}
