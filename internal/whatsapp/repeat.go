package whatsapp

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
)

// settled reports whether an earlier attempt answers the call without a look at the chat.
func settled(earlier *outbox.Attempt) bool {
	return earlier != nil && earlier.Receipt != nil && (earlier.Key != "" || earlier.Holding == "")
}

func duplicate(earlier *outbox.Attempt) Sent {
	if earlier == nil || earlier.Receipt == nil {
		return Sent{}
	}
	return Sent{Receipt: *earlier.Receipt, Duplicate: true}
}

// admit returns the earlier attempt that this call repeats or, if there is
// none, asks the limiter. Looking for an earlier message is not a send.
func (c *Client) admit(ctx context.Context, message Outgoing) (*outbox.Attempt, error) {
	earlier, err := c.outbox.Earlier(message.Key, message.digest(), time.Now())
	switch {
	case err != nil:
		return nil, err
	case earlier == nil:
		return nil, c.limiter.Check(ctx, message.To.Name, message.content())
	case earlier.Digest != message.digest():
		return nil, failure.New(failure.InvalidArgument, "The idempotencyKey %q was used for another chat or content. Each message needs its own.", message.Key)
	}
	return earlier, nil
}

// reconsider looks for the message of an unconfirmed attempt, and sets its
// Receipt if it is there. Otherwise the way is clear for a new attempt.
func (c *composition) reconsider(ctx context.Context, message Outgoing, earlier *outbox.Attempt) error {
	if here, err := c.isAt(ctx, earlier.Holding); err != nil {
		return err
	} else if !here {
		return failure.New(failure.InvalidArgument,
			"This message may have gone to another chat called %q, and that call has had no answer yet. Nothing was sent. Repeat it first, with that chat's chatRef.", c.chat.Name)
	}
	if earlier.Receipt != nil {
		return nil
	}
	limit := 2 * c.config.Waits.ConfirmWait.Duration()
	receipt, err := c.confirm(ctx, message, *earlier, min(limit, time.Until(earlier.At.Add(limit))))
	if err == nil {
		earlier.Key, earlier.Receipt = message.Key, &receipt
		return c.outbox.SaveAttempt(*earlier)
	}
	if !errors.Is(err, errNotInChat) {
		return err
	}
	if err := c.limiter.Check(ctx, message.To.Name, message.content()); err != nil {
		return err
	}
	return c.outbox.DropAttempt(*earlier)
}
