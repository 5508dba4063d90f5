package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Editing, deleting and forwarding share these steps. The store says which message
// is meant and what became of it. The window is only where it is done.

const byHand = "Ask the user to do this in WhatsApp."

func needStore(chat chatlist.Target) error {
	if chat.Stored == nil {
		return store.ErrUnavailable("they have changed, or WA_MCP_SOURCE is rows", byHand)
	}
	return nil
}

// storedMessage finds the message that an act is about.
func (w *window) storedMessage(ctx context.Context, chat chatlist.Target, id string) (store.Message, error) {
	if err := needStore(chat); err != nil {
		return store.Message{}, err
	}
	found, _, err := history.FindStored(ctx, w.session.Page, chat.Stored.PageIDs, id)
	// A deleted message is stored under another id, so it can only be come upon.
	if found == nil && err == nil {
		err = w.eachSince(ctx, chat, time.Now().Add(-deleteLimit-clockSlack).Unix(), func(m store.Message) {
			if m.Deleted && sameID(id, m) {
				found = &m
			}
		})
	}
	if why, unavailable := store.Unavailable(err); unavailable {
		err = store.ErrUnavailable(why, byHand)
	} else if found == nil && err == nil {
		err = history.ErrNotStored(id)
	}
	return nullable.Value(found), err
}

// sameID takes a bare id, or a row's, which has it between underscores.
func sameID(id string, message store.Message) bool {
	return slices.Contains(strings.Split(id, "_"), message.ID)
}

// eachSince visits a chat's stored messages from a time on, newest first.
func (w *window) eachSince(ctx context.Context, chat chatlist.Target, since int64, visit func(store.Message)) error {
	for _, pageID := range chat.Stored.PageIDs {
		pager := store.NewPager(w.session.Page, pageID, store.Position{})
		for size, reached := 20, false; !reached && !pager.Done(); size = min(4*size, 500) {
			messages, err := pager.Next(ctx, size)
			if err != nil {
				return err
			}
			for _, message := range messages {
				if reached = message.TS < since; !reached {
					visit(message)
				}
			}
		}
	}
	return nil
}

// openDialog brings a message on screen and chooses an item of its menu. It returns
// the message as its row shows it, or nil if the menu has no such item.
func (w *window) openDialog(ctx context.Context, message store.Message, item control.Control) (*jsbundle.Message, error) {
	if attaching, err := w.session.Has(ctx, control.Preview); err != nil {
		return nil, err
	} else if attaching {
		return nil, failure.New(failure.DraftConflict, "A file is waiting to be sent in the chat, and was left alone. Ask the user to send or close it.")
	}
	row, err := w.history.Reveal(ctx, message.ID)
	switch {
	case err != nil:
		return nil, err
	case row.Album > 0:
		return nil, failure.New(failure.InvalidArgument, "This picture is part of an album, whose menu acts on all of its pictures. Nothing was done. %s", byHand)
	case !rowShows(row, message):
		return nil, session.Moved("the row with that id shows another message")
	}
	if offered, err := w.session.OpenDialog(ctx, row.Message, item); !offered || err != nil {
		return nil, err
	}
	return row.Message, nil
}

// rowShows compares what a row and the store both tell, since ids can pass from row to row.
func rowShows(row jsbundle.MessageRow, message store.Message) bool {
	shown := row.Message
	if shown.Direction != nil && (*shown.Direction == "out") != message.FromMe {
		return false
	}
	if shown.Time != nil && !strings.HasSuffix(message.Local, *shown.Time) {
		return false
	}
	// The two word mentions and other kinds of message differently.
	return shown.Type != "text" || row.Truncated || len(message.Mentions) > 0 || compose.Unformatted(nullable.Value(shown.Text)) == compose.Unformatted(message.Body)
}

func (w *window) closeDialogs(ctx context.Context) {
	session.CleanUp(ctx, "close the dialog", w.session.CloseDialogs)
}

// errNotShown means that the last look at the store succeeded, and found no change.
var errNotShown = errors.New("WhatsApp showed no change in time")

// awaitEffect asks the store until done, after the click that answers a dialog. It only looks, so it goes on after trouble.
func (w *window) awaitEffect(ctx context.Context, done func() (bool, error)) error {
	s := w.session
	trouble := wait.UnlessTimeout(s.AwaitControl(context.WithoutCancel(ctx), session.FadeTime, control.OurDialog, false))
	err := wait.Until(ctx, s.Waits.ConfirmWait.Duration(), "WhatsApp to show it", func() (seen bool, _ error) {
		if trouble != nil {
			_, trouble = s.Connect(ctx)
		}
		if trouble == nil {
			seen, trouble = done()
		}
		return seen && trouble == nil, nil
	})
	if errors.Is(err, wait.ErrTimeout) {
		return cmp.Or(trouble, errNotShown)
	}
	return err
}

// ownMessage is storedMessage for an act that WhatsApp allows only on the user's messages.
func (w *window) ownMessage(ctx context.Context, id, done string) (store.Message, error) {
	message, err := w.storedMessage(ctx, w.chat, id)
	if err == nil && !message.FromMe {
		err = failure.New(failure.InvalidArgument, "Only the user's own messages can be %s, and this is not one.", done)
	}
	return message, err
}

func olderThan(message store.Message, limit time.Duration) bool {
	return time.Since(time.Unix(message.TS, 0)) > limit
}
