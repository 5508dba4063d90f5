package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/request"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
)

// MaxTextRunes is WhatsApp's own limit for one message.
const MaxTextRunes = compose.MaxTextRunes

const (
	sentPreviewLength = 80
	duplicateOutcome  = "duplicate"
	// slowAnswer is how long a send may take before its caller may have given up without saying so.
	slowAnswer = 30 * time.Second
)

var errBlankText error = failure.New(failure.InvalidArgument, "text is blank.")

// Sent is a message that is in the chat.
type Sent struct {
	outbox.Receipt
	Preview string
	// Duplicate is set when an earlier call had sent it, and this one sent nothing.
	Duplicate bool
}

// Send sends one message, at most once.
func (c *Client) Send(ctx context.Context, message Outgoing) (sent Sent, err error) {
	if message.Text, err = compose.Sendable(message.Text); err != nil || message.Text+message.File == "" {
		return Sent{}, cmp.Or(err, errBlankText)
	}
	if message.Mentions, err = compose.CheckMentions(message.Text, message.Mentions); err != nil {
		return Sent{}, err
	}
	op := operation{
		effect: sends, chat: message.To, startsChat: true,
		entry: audit.Entry{Action: "send_message", Text: message.Text, File: message.File, IdempotencyKey: message.Key},
	}
	if message.File != "" {
		op.entry.Action = "send_file"
	}
	sent, err = c.sendOnce(ctx, op, &message, func(w *window) (sent Sent, err error) {
		tied, err := w.tieMentions(ctx, message)
		if err != nil {
			return sent, err
		}
		sent.Receipt, sent.Duplicate, err = w.composer.Send(ctx, w.chat, tied, *w.entry, request.Of(ctx).Arrived)
		return sent, err
	})
	sent.Preview = compose.Opening(message.Text, sentPreviewLength)
	return sent, err
}

// sendOnce runs an operation that adds a message to its chat, unless the outbox knows that an earlier call has.
// It replaces the message's File with the real path.
func (c *Client) sendOnce(ctx context.Context, op operation, message *Outgoing, work func(*window) (Sent, error)) (Sent, error) {
	call := request.Of(ctx)
	var found chatlist.Target
	op.earlier = func(file string, chat chatlist.Target) (*outbox.Attempt, error) {
		c.outbox.Answered()
		message.File, found = file, chat
		return compose.Earlier(c.outbox, *message, chat, call.Arrived)
	}
	sent, err := run(ctx, c, op, func(w *window) (Sent, error) {
		sent, err := work(w)
		if w.entry.MessageID = sent.MessageID; sent.Duplicate {
			w.entry.Outcome = duplicateOutcome
		} else {
			w.entry.Removed = sent.PreviousDraft
		}
		if err == nil && !sent.Duplicate && message.To.Holding == "" {
			c.bookmarks.SaveMessage(w.chat.Name, sent.MessageID, 0)
		}
		return sent, err
	})
	if earlier, ok := errors.AsType[alreadySent](err); ok {
		sent, err = Sent{Receipt: earlier.receipt, Duplicate: true}, nil
	}
	// A caller that may not get this answer will repeat the call, and must then find the message.
	if err == nil && message.Key == "" && ctx.Err() == nil && time.Since(call.Arrived) < slowAnswer {
		c.outbox.Answering(message.Subject(found), call.WasCancelled)
	}
	return sent, err
}
