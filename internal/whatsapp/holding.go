package whatsapp

import (
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// holdingDepth is how far back the message that identifies a chat may be.
const holdingDepth = 500

// openHolding opens the chat with this name that holds a given message. The
// list shows no ids, so this is the only proof of whose chat it is.
func (w *window) openHolding(ctx context.Context, address Address) (resolved, error) {
	rows, err := w.candidates(ctx, address, true)
	if err != nil {
		return resolved{}, err
	}
	matches := named(address.Name, rows)
	// The message is recent, so a chat with something unread is the likelier one.
	slices.SortStableFunc(matches, func(a, b listed) int { return min(b.Unread, 1) - min(a.Unread, 1) })
	for _, match := range matches {
		chat, err := choose(Address{Name: address.Name, Ref: match.ref()}, rows)
		if err == nil {
			err = w.enter(ctx, chat)
		}
		if err != nil {
			return chat, err
		}
		if holds, err := w.holds(ctx, address.Holding); holds || err != nil {
			return chat, err
		}
	}
	return resolved{}, failure.New(failure.ChatNotFound, "No chat called %q holds the message %s.", address.Name, address.Holding)
}

func (w *window) holds(ctx context.Context, bareID string) (bool, error) {
	s, err := w.scrollerAtEnd(ctx)
	if err != nil {
		return false, err
	}
	found := func() bool {
		return slices.ContainsFunc(s.rows, func(row jsbundle.MessageRow) bool { return row.BareID == bareID })
	}
	if err := s.scanUntil(ctx, holdingDepth, found); err != nil {
		return false, err
	}
	return found(), nil
}
