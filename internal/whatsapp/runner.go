package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
)

// effect is the most that an operation does. It decides which guards apply, and
// each effect has those of the ones before it.
type effect int

const (
	// readsList takes the lock, needs a ready page, and gives the window back as it was.
	readsList effect = iota
	// opensChat needs permission to read the chat, which it finds open and pinned.
	opensChat
	// editsRow is off in read-only mode, is audited, and checks the whole list for namesakes. It alone leaves the chat closed.
	editsRow
	// editsChat needs permission to write to the chat.
	editsChat
	// sends asks the limiter, before and after the wait for the lock, and once the chat is found.
	sends
)

// operation declares a piece of work on the window.
type operation struct {
	effect effect
	chat   Address
	// source, if set, is opened in place of chat, and needs only permission to read.
	source *Address
	// startsChat lets chat be a number that has no chat yet.
	startsChat bool
	// entry begins the operation's lines in the audit log. Its File, which must be
	// in an allowed folder, and its Text are what the limiter compares between chats.
	entry audit.Entry
	// earlier, if set, looks up the send that this one repeats. A repeat does not ask the limiter.
	earlier func(file string, chat chatlist.Target) (*outbox.Attempt, error)
}

// window is what the work of an operation gets. Only run makes one, so no operation can skip a guard.
type window struct {
	session  *session.Session
	chats    *chatlist.List
	history  *history.History
	composer compose.Composer
	// chat is the operation's chat.
	chat chatlist.Target
	// source is the open chat of an operation that has one.
	source chatlist.Target
	// entry is the operation's line in the audit log. The work may add to it.
	entry *audit.Entry
}

// alreadySent ends an operation that repeats a confirmed send, without touching the window.
type alreadySent struct{ receipt outbox.Receipt }

func (alreadySent) Error() string { return "the message was sent before" }

// run does work inside all the guards that the operation's effect calls for.
func run[R any](ctx context.Context, c *Client, op operation, work func(*window) (R, error)) (result R, err error) {
	op.entry.Chat = op.chat.Name
	defer func() {
		if err = c.browser.Explain(err); op.effect >= editsRow {
			c.recordOutcome(op.entry, err)
		}
	}()
	if err := c.permit(&op); err != nil {
		return result, err
	}
	if err := c.admit(ctx, op, chatlist.Target{}); err != nil {
		return result, err
	}
	unlock, err := session.Lock(ctx, string(c.config.StateDir))
	if err != nil {
		return result, err
	}
	w := c.newWindow(&op.entry)
	defer func() {
		session.CleanUp(ctx, "give the window back", w.giveBack)
		if err := unlock(); err != nil {
			slog.Error("could not unlock the window", "error", err)
		}
	}()
	// Another process may have sent while this one waited.
	if err := c.admit(ctx, op, chatlist.Target{}); err != nil {
		return result, err
	}
	err = w.session.Run(ctx, func() (err error) {
		if err = c.findChat(ctx, op, w); err == nil {
			result, err = work(w)
		}
		return err
	})
	return result, err
}

func (c *Client) newSession() *session.Session {
	return &session.Session{Browser: c.browser, Waits: c.config.Waits, WakeHidden: c.config.WakeHidden}
}

func (c *Client) newWindow(entry *audit.Entry) *window {
	w := &window{session: c.newSession(), entry: entry}
	w.history = history.New(w.session, &c.historyMemory)
	w.chats = chatlist.New(w.session, w.history, c.rules, &c.chatListCache)
	w.composer = compose.Composer{
		Session: w.session, Chats: w.chats, History: w.history, Outbox: c.outbox, Audit: c.audit, Limiter: c.limiter, Pace: c.config.Typing,
	}
	return w
}

// admit asks the limiter about a send, unless it repeats an earlier one. chat is zero until it has been found.
func (c *Client) admit(ctx context.Context, op operation, chat chatlist.Target) error {
	if op.effect < sends {
		return nil
	}
	if op.earlier != nil {
		earlier, err := op.earlier(op.entry.File, chat)
		// Without a key, only the open chat can tell which of two namesakes got it.
		if earlier != nil && earlier.Receipt != nil && (earlier.Key != "" || earlier.Holding+op.chat.Ref == "") {
			return alreadySent{*earlier.Receipt}
		}
		if earlier != nil || err != nil {
			return err
		}
	}
	return c.limiter.ForChat(chat.Record().ID).Check(ctx, cmp.Or(chat.Name, op.chat.Name), op.entry.File+op.entry.Text)
}

// findChat resolves the operation's chat and, for most effects, opens it.
func (c *Client) findChat(ctx context.Context, op operation, w *window) (err error) {
	if op.effect == readsList {
		return nil
	}
	if err := w.composer.DiscardLeftPreview(ctx); err != nil {
		return err
	}
	admit := func(chat chatlist.Target) error {
		w.entry.Chat, w.entry.ChatID = chat.Name, nullable.Value(chat.Stored).ID
		if op.effect >= editsChat {
			if err := checkNotPosing(op.chat, chat); err != nil {
				return err
			}
			if !w.chats.CanSend(chat) {
				return errNoSending(op.chat.Name)
			}
		}
		w.composer.Limiter = c.limiter.ForChat(w.entry.ChatID)
		return c.admit(ctx, op, chat)
	}
	if op.effect == editsRow || op.source != nil {
		if w.chat, err = w.chats.Resolve(ctx, op.chat, true); err != nil {
			return err
		}
		if err = admit(w.chat); err == nil && op.source != nil {
			w.source, err = w.chats.Open(ctx, *op.source, true, func(chatlist.Target) error { return needStore(w.chat) })
			w.history.UseStore(nullable.Value(w.source.Stored).PageIDs)
		}
		return err
	}
	address := op.chat
	if op.startsChat {
		if address, err = c.reachNumber(ctx, w, address); err != nil {
			return err
		}
	}
	if w.chat, err = w.chats.Open(ctx, address, op.effect > editsRow, admit); err != nil {
		return err
	}
	if w.chat.Stored != nil {
		w.history.UseStore(w.chat.Stored.PageIDs)
		return nil
	}
	// The rows show no ids. Without the store, a rule that names one can only be checked now.
	view, err := w.session.Page.Window(ctx)
	if w.entry.ChatID = nullable.Value(view.ChatID); err == nil && w.chats.Denies(w.entry.ChatID) {
		return chatlist.ErrHidden(w.chat.Name)
	}
	return err
}

func (w *window) giveBack(ctx context.Context) (err error) {
	if w.chats.HasChanged() {
		// The operation may have ended with a dropped socket or a dialog.
		err = w.session.Run(ctx, func() error { return w.chats.GiveBack(ctx) })
	}
	return errors.Join(err, w.session.End(ctx))
}

// recordOutcome ends an act in the audit log. The act's result stands even if this
// fails, because the line that must not fail was written before the irreversible step.
func (c *Client) recordOutcome(entry audit.Entry, err error) {
	if earlier, ok := errors.AsType[alreadySent](err); ok {
		entry.Outcome, entry.MessageID = duplicateOutcome, earlier.receipt.MessageID
	} else if err != nil {
		entry.Outcome = string(cmp.Or(failure.KeyOf(err), failure.Unexpected))
	}
	entry.Outcome = cmp.Or(entry.Outcome, audit.OK)
	if err := c.audit.Append(entry); err != nil {
		slog.Error("could not write the audit log", "error", err)
	}
}
