package whatsapp

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Outgoing is a message to send.
type Outgoing struct {
	To Address
	// Text is the caption when there is a File.
	Text string
	File string
	// AsDocument sends a picture or video as the file that it is.
	AsDocument bool
	// ReplyTo is the id of a message to quote.
	ReplyTo    string
	ClearDraft bool
	// Key makes a repeat of the same call send nothing.
	Key string
}

// Sent is a message that is in the chat.
type Sent struct {
	outbox.Receipt
	Preview string
	// Duplicate is set when an earlier call had sent it, and this one sent nothing.
	Duplicate bool
}

func (o Outgoing) action() string {
	if o.File != "" {
		return "send_file"
	}
	return "send_message"
}

func (o Outgoing) digest() string {
	return digest(32, chatname.Fold(o.To.Name), o.Text, o.File, o.ReplyTo, o.To.Holding)
}

// content is what the limiter compares between chats.
func (o Outgoing) content() string { return o.File + o.Text }

func (o Outgoing) auditEntry() audit.Entry {
	return audit.Entry{Action: o.action(), Chat: o.To.Name, Text: o.Text, File: o.File, IdempotencyKey: o.Key}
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
	sent.Preview = printable.Preview(message.Text, sentPreviewLength)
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

// permitted returns the message with its file's real path, if the user allows both chat and file.
func (c *Client) permitted(message Outgoing) (Outgoing, error) {
	if err := c.mayWrite(message.To); err != nil || message.File == "" {
		return message, err
	}
	folders := make([]string, len(c.config.Access.SendDirs))
	for i, folder := range c.config.Access.SendDirs {
		folders[i] = string(folder)
	}
	path, err := access.SendableFile(folders, message.File)
	if err == nil {
		message.File = path
	}
	return message, err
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
	wait := c.config.Waits.ConfirmWait.Duration()
	receipt, err := c.confirm(ctx, message, *earlier, min(2*wait, time.Until(earlier.At.Add(2*wait))))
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

// commit makes the one click that reaches other people. Unless pressed is
// false, nobody may assume that it did not.
func (w *window) commit(ctx context.Context, button jsbundle.Control, content string, entry audit.Entry, record func() error) (pressed bool, err error) {
	if _, err := patiently(ctx, w.pageWait(), func() (cdp.Point, error) { return w.page.PointAt(ctx, button) }); err != nil {
		return false, err
	}
	if err := w.limiter.Spend(ctx, entry.Chat, content); err != nil {
		return false, err
	}
	entry.Outcome = audit.Attempt
	if err := errors.Join(w.audit.Append(entry), record()); err != nil {
		return false, err
	}
	point, err := w.page.Aim(ctx, button)
	if err != nil {
		return false, err
	}
	ctx = context.WithoutCancel(ctx)
	err = w.guarded(ctx, func() error { return w.conn.Click(ctx, point) })
	if errors.Is(err, errInputBlocked) {
		return false, err
	}
	if err := errors.Join(err, w.limiter.Settle(ctx, entry.Chat)); err != nil {
		slog.Warn("trouble after the click; the chat will tell whether it worked", "error", err)
	}
	return true, nil
}

func (o Outgoing) filename() string { return filepath.Base(o.File) }
