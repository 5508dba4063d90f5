package whatsapp

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const deleteLimit = 60 * time.Hour

var errTooLateToDelete error = failure.New(failure.TooLate, "WhatsApp deletes a message for everyone only within 60 hours of sending, and those have passed. Nothing was deleted.")

// Delete deletes one of the user's messages for everyone, and never for the user alone.
func (c *Client) Delete(ctx context.Context, address Address, messageID string) (Change, error) {
	op := operation{effect: sends, chat: address, entry: audit.Entry{Action: "delete_message", MessageID: messageID}}
	return run(ctx, c, op, func(w *window) (Change, error) {
		message, err := w.ownMessage(ctx, messageID, "deleted")
		switch {
		case err != nil:
			return Change{}, err
		case message.Deleted:
			w.entry.Outcome = duplicateOutcome
			return Change{}, nil
		case olderThan(message, deleteLimit):
			return Change{}, errTooLateToDelete
		}
		w.entry.Removed, w.entry.File = message.Body, message.Filename
		defer w.closeDialogs(ctx)
		return Change{Changed: true, PreviousText: message.Body}, w.delete(ctx, message)
	})
}

func (w *window) delete(ctx context.Context, message store.Message) error {
	s := w.session
	row, err := w.openDialog(ctx, message, control.DeleteItem)
	if err != nil {
		return err
	}
	if err := s.Click(ctx, control.DeleteSelected.Of(row)); err != nil {
		return err
	}
	if _, err := s.Find(ctx, control.SelectionDialog.Of(row)); err != nil {
		return err
	}
	if err := w.keepFileOnPhone(ctx, row); err != nil {
		return err
	}
	button := control.DeleteForEveryone.Of(row)
	switch offered, err := s.Has(ctx, button); {
	case err != nil:
		return err
	case !offered && olderThan(message, deleteLimit-clockSlack):
		return errTooLateToDelete
	case !offered:
		return failure.New(failure.InvalidArgument,
			"WhatsApp does not offer to delete this message for everyone, as in the user's own chat, with some businesses, or after leaving a group. Nothing was deleted.")
	}
	if pressed, err := w.composer.Commit(ctx, button, "", *w.entry, func() error { return nil }); !pressed {
		return err
	}
	err = w.awaitEffect(ctx, func() (bool, error) {
		now, err := w.storedMessage(ctx, w.chat, message.ID)
		return now.Deleted, err
	})
	if err != nil {
		return failure.New(failure.SendNotConfirmed, "The deletion was asked for, but WhatsApp has not confirmed it (%w). It does once it is online. Repeating the call is safe.", err)
	}
	return nil
}

// keepFileOnPhone unticks the box that would also delete a message's file from the phone's gallery. Nobody asked for that.
func (w *window) keepFileOnPhone(ctx context.Context, row *jsbundle.Message) error {
	s, ticked := w.session, control.DeleteFileTicked.Of(row)
	if is, err := s.Has(ctx, ticked); err != nil || !is {
		return err
	}
	if err := s.Click(ctx, control.DeleteFileToo.Of(row)); err != nil {
		return err
	}
	return s.AwaitControl(ctx, s.PageWait(), ticked, false)
}
