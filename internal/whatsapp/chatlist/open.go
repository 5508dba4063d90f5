package chatlist

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Open resolves an address, then opens and pins its chat. admit is asked before any chat opens. See Resolve for fresh.
func (l *List) Open(ctx context.Context, address Address, fresh bool, admit func(Target) error) (Target, error) {
	if address.Holding != "" {
		return l.openHolding(ctx, address, admit)
	}
	chat, err := l.Resolve(ctx, address, fresh)
	if err == nil {
		err = admit(chat)
	}
	if err != nil {
		return chat, err
	}
	return chat, l.Enter(ctx, chat)
}

// openHolding opens the chat with this name that holds a given message. The
// list shows no ids, so this is the only proof of whose chat it is.
func (l *List) openHolding(ctx context.Context, address Address, admit func(Target) error) (Target, error) {
	matches, err := l.matching(ctx, address, true)
	if err != nil {
		return Target{}, err
	}
	// The message is recent, so a chat with something unread is the likelier one.
	slices.SortStableFunc(matches, func(a, b Target) int { return min(b.Unread, 1) - min(a.Unread, 1) })
	for _, match := range matches {
		chat, err := choose(Address{Name: address.Name, Ref: cmp.Or(match.Record().ID, match.ref())}, matches)
		if err == nil {
			err = admit(chat)
		}
		if err == nil {
			err = l.Enter(ctx, chat)
		}
		if err != nil {
			return chat, err
		}
		if holds, err := l.history.Holds(ctx, address.Holding); holds || err != nil {
			return chat, err
		}
	}
	return Target{}, failure.New(failure.ChatNotFound, "No chat called %q holds the message %s.", address.Name, address.Holding)
}

// firstClickWait is how long a click gets before it counts as lost. It doubles
// each time, because a chat can also be slow to appear.
const firstClickWait = time.Second

// Enter opens a chat and pins it: later page calls fail once another chat is open.
func (l *List) Enter(ctx context.Context, chat Target) error {
	err := l.enter(ctx, chat)
	return cmp.Or(l.returnToTypist(context.WithoutCancel(ctx)), err)
}

func (l *List) enter(ctx context.Context, chat Target) error {
	if chat.Stored != nil {
		return l.enterStored(ctx, chat)
	}
	return l.enterByRow(ctx, chat)
}

func (l *List) enterByRow(ctx context.Context, chat Target) error {
	if chat.Namesake && chat.Stored == nil {
		return l.enterNamesake(ctx, chat)
	}
	// In a busy account a row can move several times before it is hit. The chat's own time to open begins then.
	deadline := time.Now().Add(3 * l.session.PageWait())
	for clickWait := firstClickWait; ; {
		row, list, err := l.findRow(ctx, chat)
		if err != nil {
			return err
		}
		view, err := l.session.Page.Window(ctx)
		if err != nil {
			return err
		}
		titled := chatname.SameTitle(nullable.Value(view.OpenChat), chat.Name)
		if titled && row.Selected {
			return l.session.Page.PinChat(ctx, *view.OpenChat)
		}
		if time.Now().After(deadline) {
			return l.errNotOpened(chat)
		}
		// The header could not tell this chat from the one that is open now.
		if titled {
			if err := l.Close(ctx); err != nil {
				return err
			}
			continue
		}
		// A second click on a chat that is merely slow would start it over.
		if clickWait == firstClickWait || !row.Selected {
			if err = l.leave(ctx, chat.place()); err == nil {
				err = l.pressFound(ctx, row, list, l.session.Conn.Click)
			}
		}
		if err == nil && clickWait == firstClickWait {
			deadline = time.Now().Add(l.session.PageWait())
		}
		title := ""
		if err == nil {
			title, err = l.awaitChat(ctx, chat, min(clickWait, time.Until(deadline)))
		}
		switch {
		case err == nil:
			return l.session.Page.PinChat(ctx, title)
		case errors.Is(err, wait.ErrTimeout):
			clickWait *= 2
		case !errors.Is(err, errRowMoved):
			return err
		}
	}
}

func (l *List) errNotOpened(chat Target) error {
	return failure.New(failure.ChatNotFound, "%q is listed, but WhatsApp did not open it within %s. Nothing was typed. Try again.", chat.Name, l.session.PageWait())
}

func (l *List) awaitChat(ctx context.Context, chat Target, limit time.Duration) (title string, err error) {
	err = l.session.AwaitWindow(ctx, limit, func(view jsbundle.WindowView) bool {
		title = nullable.Value(view.OpenChat)
		return chatname.SameTitle(title, chat.Name)
	})
	return title, err
}

// Close closes the open chat, which keeps its draft.
func (l *List) Close(ctx context.Context) error {
	view, err := l.session.Page.Window(ctx)
	if err != nil || view.OpenChat == nil {
		return err
	}
	if err := l.leave(ctx, place{}); err != nil {
		return err
	}
	open := control.OpenChat.With(*view.OpenChat)
	// One Escape may only close a menu, a pop-up or the search.
	for range 4 {
		if err := l.session.Escape(ctx, open); err != nil {
			return err
		}
		if err = l.session.AwaitControl(ctx, firstClickWait/2, open, false); !errors.Is(err, wait.ErrTimeout) {
			break
		}
	}
	return err
}
