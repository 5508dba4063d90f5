package whatsapp

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Sent is a message that is in the chat.
type Sent struct {
	outbox.Receipt
	Preview string
	// Duplicate is set when an earlier call had sent it, and this one sent nothing.
	Duplicate bool
}

// Send sends one message, at most once.
func (c *Client) Send(ctx context.Context, message Outgoing) (sent Sent, err error) {
	if message.Text, err = sendable("text", message.Text); err != nil {
		return Sent{}, err
	}
	if message.Text == "" && message.File == "" {
		return Sent{}, errBlankText
	}
	c.outbox.Answered()
	if message, err = c.permitted(message); err == nil {
		sent, err = c.send(ctx, message)
	}
	sent.Preview = opening(message.Text, sentPreviewLength)
	entry := message.auditEntry()
	entry.MessageID = sent.MessageID
	if sent.Duplicate {
		entry.Outcome = "duplicate"
	} else {
		entry.Removed = sent.PreviousDraft
	}
	c.recordOutcome(entry, err)
	if err == nil && message.Key == "" {
		c.outbox.Answering(message.digest())
	}
	return sent, err
}

func (c *Client) send(ctx context.Context, message Outgoing) (Sent, error) {
	if earlier, err := c.admit(ctx, message); err != nil || settled(earlier) {
		return duplicate(earlier), err
	}
	return use(ctx, c, func(w *window) (Sent, error) {
		// Another process may have sent while this one waited.
		earlier, err := c.admit(ctx, message)
		if err != nil || settled(earlier) {
			return duplicate(earlier), err
		}
		chat, err := w.open(ctx, message.To, true)
		if err != nil {
			return Sent{}, err
		}
		work, err := w.compose(ctx, chat)
		if err != nil {
			return Sent{}, err
		}
		defer w.tidy(ctx, "reopen the user's chat", work.handBack)
		if earlier != nil {
			if err := work.reconsider(ctx, message, earlier); err != nil || earlier.Receipt != nil {
				return duplicate(earlier), err
			}
		}
		receipt, err := work.deliver(ctx, message)
		if err != nil {
			return Sent{}, work.abandon(ctx, err)
		}
		return Sent{Receipt: receipt}, nil
	})
}

// deliver fills the composer, presses the button once and finds the new row.
func (c *composition) deliver(ctx context.Context, message Outgoing) (outbox.Receipt, error) {
	if err := c.makeRoom(ctx, message.action(), message.ClearDraft); err != nil {
		return outbox.Receipt{}, err
	}
	if message.ReplyTo != "" {
		if err := c.quote(ctx, message.ReplyTo); err != nil {
			return outbox.Receipt{}, err
		}
	}
	baseline, err := c.baseline(ctx, message)
	if err != nil {
		return outbox.Receipt{}, err
	}
	button := jsbundle.Control{Name: "send", Text: message.Text, Quoting: message.ReplyTo != ""}
	if message.File == "" {
		err = c.write(ctx, message.Text)
	} else {
		button.Name = "sendAttachment"
		defer c.tidy(ctx, "close the file's preview", func(ctx context.Context) error { return c.discardAttachment(ctx, message.Text) })
		err = c.attach(ctx, message)
	}
	if err != nil {
		return outbox.Receipt{}, err
	}
	attempt := outbox.Attempt{Key: message.Key, Digest: message.digest(), Baseline: baseline, Holding: c.landmark}
	pressed, err := c.commit(ctx, button, message.content(), message.auditEntry(), func() error {
		attempt.At = time.Now()
		return c.outbox.SaveAttempt(attempt)
	})
	if !pressed {
		return outbox.Receipt{}, errors.Join(c.explain(err), c.outbox.DropAttempt(attempt))
	}
	receipt, err := c.confirm(ctx, message, attempt, c.config.Waits.ConfirmWait.Duration())
	if err != nil {
		return receipt, failure.New(failure.SendNotConfirmed,
			"The send button was pressed, but the message was not seen in %q (%w). It may still have gone. Repeating the same call is safe: it looks for this message first.",
			c.chat.Name, err)
	}
	receipt.PreviousDraft = c.leftover.Draft
	attempt.Receipt = &receipt
	// The message has gone. An error now would invite a second one.
	if err := errors.Join(c.outbox.SaveAttempt(attempt), c.keep()); err != nil {
		slog.Error("could not record a confirmed send", "error", err)
	}
	return receipt, nil
}
