package compose

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
)

// Earlier returns the attempt that a call repeats, or nil. chat is zero until it has been found.
func Earlier(box *outbox.Outbox, message Outgoing, chat chatlist.Target, arrived time.Time) (*outbox.Attempt, error) {
	subject := message.Subject(chat)
	earlier, err := box.Earlier(message.Key, subject, arrived)
	if earlier != nil && !earlier.Is(subject) {
		// The call may have another name for the same chat. Until that is known, there is no receipt to give.
		if chat.Name == "" {
			return &outbox.Attempt{}, nil
		}
		return nil, failure.New(failure.InvalidArgument, "The idempotencyKey %q was used for another chat or content. Each message needs its own.", message.Key)
	}
	return earlier, err
}

// settleEarlier looks for the message of an unconfirmed attempt, and sets its
// Receipt if it is there. If it returns nil without one, a new attempt may be made.
func (c *composition) settleEarlier(ctx context.Context, message Outgoing, earlier *outbox.Attempt) error {
	if here, err := c.holds(ctx, earlier.Holding); err != nil {
		return err
	} else if !here {
		return failure.New(failure.InvalidArgument,
			"This message may have gone to another chat called %q, and that call has had no answer yet. Nothing was sent. Repeat it first, with that chat's chatRef.", c.chat.Name)
	}
	if earlier.Receipt != nil {
		return nil
	}
	limit := 2 * c.parts.Session.Waits.ConfirmWait.Duration()
	receipt, err := c.confirm(ctx, message, *earlier, min(limit, time.Until(earlier.At.Add(limit))))
	if err == nil {
		earlier.Key, earlier.Receipt = message.Key, &receipt
		return c.parts.Outbox.SaveAttempt(*earlier)
	}
	if !errors.Is(err, errNotInChat) {
		return err
	}
	// A missing row proves nothing, since the user can edit or delete a message.
	if !earlier.NotTaken {
		earlier.Key = message.Key
		return c.parts.Uncertain(*earlier, c.chat.Name)
	}
	if err := c.parts.Limiter.Check(ctx, c.chat.Name, message.File+message.Text); err != nil {
		return err
	}
	return c.parts.Outbox.DropAttempt(*earlier)
}

// Uncertain records that nobody can say whether an attempt went, and returns the failure that says so.
func (c Composer) Uncertain(attempt outbox.Attempt, chat string) error {
	attempt.Uncertain = true
	return errors.Join(failure.New(failure.SendNotConfirmed,
		"An earlier call may have sent this to %q. It is not in the chat now, but it may have been edited or deleted, so nothing was sent. "+
			"Do not repeat this call. Ask the user, and if they still want it sent, call again with a new idempotencyKey.", chat).With("uncertain", true),
		c.Outbox.SaveAttempt(attempt))
}
