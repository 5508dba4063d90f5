package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/request"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Forward passes one message on to one chat, at most once. key is as in Outgoing.
func (c *Client) Forward(ctx context.Context, from Address, messageID string, to Address, key string) (Sent, error) {
	// No text can hold a NUL, so the outbox takes no send for this.
	outgoing := Outgoing{To: to, Key: key, Text: "\x00" + messageID}
	op := operation{effect: sends, chat: to, source: &from, entry: audit.Entry{Action: "forward_message", Forwarded: messageID, IdempotencyKey: key}}
	return c.sendOnce(ctx, op, &outgoing, func(w *window) (sent Sent, err error) {
		f := forwarding{window: w, outgoing: outgoing}
		if f.message, err = w.storedMessage(ctx, w.source, messageID); err != nil {
			return sent, err
		}
		w.entry.Text, w.entry.File = f.message.Body, f.message.Filename
		earlier, err := compose.Earlier(c.outbox, outgoing, w.chat, request.Of(ctx).Arrived)
		if err != nil {
			return sent, err
		}
		if sent.Duplicate = earlier != nil; sent.Duplicate {
			sent.Receipt, err = f.settle(ctx, *earlier)
		} else {
			sent.Receipt, err = f.send(ctx)
		}
		sent.Preview = compose.Opening(cmp.Or(f.message.Body, f.message.Filename), sentPreviewLength)
		return sent, err
	})
}

// forwarding is the work on one message of window.source, which goes to window.chat.
type forwarding struct {
	*window
	outgoing Outgoing
	message  store.Message
}

func (f *forwarding) send(ctx context.Context) (receipt outbox.Receipt, err error) {
	query, alone, err := f.chats.RecipientQuery(ctx, f.chat)
	if err != nil {
		return receipt, err
	}
	defer f.closeDialogs(ctx)
	row, err := f.openDialog(ctx, f.message, control.ForwardItem)
	if err != nil || row == nil {
		return receipt, cmp.Or[error](err, failure.New(failure.InvalidArgument, "WhatsApp does not offer to forward this message, as with polls, view-once and deleted messages."))
	}
	if err := f.session.Click(ctx, control.ForwardSelected.Of(row)); err != nil {
		return receipt, err
	}
	recipient, button := control.Recipient.Of(row).With(f.chat.Name), control.SendForward.Of(row).With(f.chat.Name)
	if err := f.session.ChooseRecipient(ctx, recipient, query, alone); err != nil {
		return receipt, err
	}
	// The click is lost if a new message moves the row between press and release.
	if err = f.session.AwaitControl(ctx, f.session.PageWait()/2, button, true); errors.Is(err, wait.ErrTimeout) {
		err = f.session.ScrollToAndClick(ctx, recipient)
	}
	if err != nil {
		return receipt, f.unlessLost(ctx, err, control.SelectionDialog.Of(row))
	}
	attempt := outbox.Attempt{Key: f.outgoing.Key, Subject: f.outgoing.Subject(f.chat)}
	attempt.Baseline.Since = min(f.chat.Stored.LastTS, time.Now().Unix()) - int64(clockSlack.Seconds())
	before, err := f.copies(ctx, attempt.Baseline.Since)
	if err != nil {
		return receipt, err
	}
	attempt.Baseline.Alike = len(before)
	pressed, err := f.composer.Commit(ctx, button, nullable.Value(f.message.Attachment).SHA256+f.message.Body, *f.entry, func() error {
		attempt.At = time.Now()
		return f.composer.Outbox.SaveAttempt(attempt)
	})
	if !pressed {
		return receipt, errors.Join(f.session.Browser.Explain(f.unlessLost(ctx, err, control.SelectionDialog.Of(row))), f.composer.Outbox.DropAttempt(attempt))
	}
	if err := f.passNotice(context.WithoutCancel(ctx), row, button); err != nil {
		slog.Warn("trouble after the click; the chat will tell whether it worked", "error", err)
	}
	defer f.chats.FollowTo(ctx, f.source, f.chat)
	if receipt, err = f.confirm(ctx, attempt); err != nil {
		return receipt, failure.New(failure.SendNotConfirmed,
			"The button was pressed, but the message was not seen in %q (%w). It may still have gone. Repeating the same call is safe: it looks for this message first.", f.chat.Name, err)
	}
	return receipt, nil
}

// passNotice handles the notice that WhatsApp shows once, in place of forwarding a file with a caption.
// The list of chats closes as soon as anything is sent, so the button is there again only if nothing was.
func (f *forwarding) passNotice(ctx context.Context, row *jsbundle.Message, button control.Control) error {
	s, notice, shown := f.session, control.CaptionNotice.Of(row), false
	if f.message.Attachment == nil || f.message.Body == "" {
		return nil
	}
	err := wait.Until(ctx, s.PageWait(), "the list of chats to close", func() (bool, error) {
		open, err := s.Has(ctx, control.OurDialog)
		if open {
			shown, err = s.Has(ctx, notice)
		}
		return shown || !open, err
	})
	if err != nil || !shown {
		return err
	}
	if err := s.Closer(notice)(ctx); err != nil {
		return err
	}
	return s.Click(ctx, button)
}

// settle looks for the message of an earlier attempt, and never sends it again.
func (f *forwarding) settle(ctx context.Context, earlier outbox.Attempt) (outbox.Receipt, error) {
	earlier.Key = f.outgoing.Key
	receipt, err := f.confirm(ctx, earlier)
	if !errors.Is(err, errNotShown) {
		return receipt, err
	}
	return receipt, f.composer.Uncertain(earlier, f.chat.Name)
}

// confirm waits for an attempt's message in the store, and records it.
func (f *forwarding) confirm(ctx context.Context, attempt outbox.Attempt) (outbox.Receipt, error) {
	var foundAt time.Time
	err := f.awaitEffect(ctx, func() (bool, error) {
		copies, err := f.copies(ctx, attempt.Baseline.Since)
		later, laterErr := f.composer.Outbox.SentAfter(attempt.At)
		copies = slices.DeleteFunc(copies, func(m store.Message) bool {
			return slices.ContainsFunc(later, func(id string) bool { return sameID(id, m) })
		})
		if err := errors.Join(err, laterErr); err != nil || len(copies) <= attempt.Baseline.Alike {
			return false, err
		}
		found := copies[attempt.Baseline.Alike]
		attempt.Receipt = &outbox.Receipt{MessageID: found.ID, ChatID: &f.chat.Stored.ID, Status: cmp.Or(found.Status, compose.StatusPending), SentAt: attempt.At}
		foundAt = cmp.Or(foundAt, time.Now())
		return attempt.Receipt.Status != compose.StatusPending || time.Since(foundAt) > compose.TickWait, nil
	})
	if attempt.Receipt == nil {
		return outbox.Receipt{}, err
	}
	// The message has gone. An error now would invite a second one.
	if err := f.composer.Outbox.SaveAttempt(attempt); err != nil {
		slog.Error("could not record a confirmed send", "error", err)
	}
	return *attempt.Receipt, nil
}

// copies returns the user's messages in the target that could be this one, from a time on, oldest first.
func (f *forwarding) copies(ctx context.Context, since int64) (found []store.Message, err error) {
	// A contact gets a chat with their first message.
	if len(f.chat.Stored.PageIDs) == 0 {
		chat, err := f.chats.Resolve(ctx, Address{Name: f.chat.Stored.ID}, true)
		if err != nil || chat.Stored == nil {
			return nil, err
		}
		f.chat = chat
	}
	wanted := f.message
	err = f.eachSince(ctx, f.chat, since, func(m store.Message) {
		sameFile := m.Media == wanted.Media && nullable.Value(m.Attachment).SHA256 == nullable.Value(wanted.Attachment).SHA256
		// On the way, a document's name can become its caption, and a mention plain text.
		sameText := m.Body == wanted.Body || m.Attachment != nil || len(wanted.Mentions) > 0 && !m.Edited
		if m.FromMe && !m.Deleted && !m.System && sameFile && sameText {
			found = append(found, m)
		}
	})
	slices.Reverse(found)
	return found, err
}
