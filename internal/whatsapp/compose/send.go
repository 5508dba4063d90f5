package compose

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
)

// Send sends a message to the pinned chat, unless an earlier call has. entry is
// the operation's line in the audit log, and arrived is when the caller asked.
func (c Composer) Send(ctx context.Context, chat chatlist.Target, message Outgoing, entry audit.Entry, arrived time.Time) (receipt outbox.Receipt, duplicate bool, err error) {
	work, err := c.begin(ctx, chat)
	if err != nil {
		return receipt, false, err
	}
	earlier, err := Earlier(c.Outbox, message, chat, arrived)
	if err != nil {
		return receipt, false, err
	}
	if earlier != nil {
		if err := work.settleEarlier(ctx, message, earlier); err != nil {
			return receipt, false, err
		}
		if earlier.Receipt != nil {
			return *earlier.Receipt, true, nil
		}
	}
	if err := work.capIfFirst(ctx, message); err != nil {
		return receipt, false, err
	}
	if receipt, err = work.deliver(ctx, message, entry); err != nil {
		return outbox.Receipt{}, false, work.abandon(ctx, err)
	}
	return receipt, false, nil
}

// deliver fills the box, presses the button once and finds the new row.
func (c *composition) deliver(ctx context.Context, message Outgoing, entry audit.Entry) (receipt outbox.Receipt, err error) {
	if err := c.makeRoom(ctx, entry, message.ClearDraft); err != nil {
		return receipt, err
	}
	if message.ReplyTo != "" {
		if err := c.quote(ctx, message.ReplyTo); err != nil {
			return receipt, err
		}
	}
	baseline, err := c.baseline(ctx, message)
	if err != nil {
		return receipt, err
	}
	// The button is clicked only while the editor holds this text, and so exactly these mentions.
	text := message.typed()
	c.leftover.Text = text
	button := control.Send.With(text)
	if message.File == "" {
		button.Quoting = message.ReplyTo != ""
		err = c.write(ctx, text)
	} else {
		button = control.SendOurFile.With(text)
		err = c.attach(ctx, message)
	}
	if err != nil {
		return receipt, err
	}
	attempt := outbox.Attempt{Key: message.Key, Subject: message.Subject(c.chat), Baseline: baseline, Holding: c.anchorMessageID}
	pressed, err := c.parts.Commit(ctx, button, message.File+message.Text, entry, func() error {
		attempt.At = time.Now()
		c.leftover.AttemptAt = attempt.At
		return errors.Join(c.record(c.leftover.Typed...), c.parts.Outbox.SaveAttempt(attempt))
	})
	if !pressed {
		return receipt, errors.Join(c.parts.Session.Browser.Explain(err), c.parts.Outbox.DropAttempt(attempt))
	}
	if receipt, err = c.confirm(ctx, message, attempt, c.parts.Session.Waits.ConfirmWait.Duration()); err != nil {
		return receipt, failure.New(failure.SendNotConfirmed,
			"The send button was pressed, but the message was not seen in %q (%w). It may still have gone. Repeating the same call is safe: it looks for this message first.",
			c.chat.Name, err)
	}
	receipt.PreviousDraft = c.removedDraft
	attempt.Receipt = &receipt
	// The message has gone. An error now would invite a second one.
	if err := errors.Join(c.parts.Outbox.SaveAttempt(attempt), c.finish()); err != nil {
		slog.Error("could not record a confirmed send", "error", err)
	}
	return receipt, nil
}

// quote begins a reply to a message.
func (c *composition) quote(ctx context.Context, messageID string) error {
	place, err := c.parts.History.Locate(ctx, messageID)
	if err != nil {
		return err
	}
	row, err := place.Reveal(ctx)
	if err != nil {
		return err
	}
	c.leftover.Quoting = true
	if err := c.record(); err != nil {
		return err
	}
	if place.NeedsViewer() {
		defer session.CleanUp(ctx, "close the viewer", place.CloseViewer)
		// The viewer closes by itself. An Escape while it fades would cancel the reply.
		if err = place.PressInViewer(ctx, control.ReplyInViewer); err == nil {
			err = c.parts.Session.AwaitControl(ctx, c.parts.Session.PageWait(), control.Viewer, false)
		}
	} else {
		err = c.parts.Session.ChooseFromMenu(ctx, row.Message, control.ReplyItem)
	}
	if err != nil {
		return err
	}
	_, err = c.parts.Session.Find(ctx, control.CancelQuote)
	return err
}
