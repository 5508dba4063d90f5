package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// storedPage is the part of a list that one reply holds.
type storedPage[H, R any] struct {
	header  H
	records []R
	// next is "" at the end.
	next string
}

// paged returns up to limit records that fit the reply: of what fetch gets or,
// given a cursor, of what an earlier call stored. asLine is a record as the
// model will see it.
func paged[H, R any](ctx context.Context, store cursor.Store[H, R], from string, limit int, asLine func(R) any, fetch func() (H, []R, error)) (page storedPage[H, R], err error) {
	var stored cursor.Page[H, R]
	if from == "" {
		stored.Header, stored.Records, err = fetch()
	} else {
		stored, err = store.Load(from, limit)
	}
	if err != nil {
		return page, err
	}
	lines := make([]any, min(limit, len(stored.Records)))
	for i := range lines {
		lines[i] = asLine(stored.Records[i])
	}
	count, err := fitting(ctx, lines)
	if err != nil {
		return page, err
	}
	page = storedPage[H, R]{header: stored.Header, records: append([]R{}, stored.Records[:count]...)}
	if from != "" {
		page.next = stored.After(count)
	} else if count < len(stored.Records) {
		rest, err := store.Save(stored.Header, stored.Records[count:])
		if err != nil {
			return page, err
		}
		page.next = rest.String()
	}
	return page, nil
}

// ownCursor checks that stored records are of the chat that was asked for, and still allowed.
func (t windowTools) ownCursor(asked chatArguments, stored string) error {
	if !t.settings.Access.Policy().CanRead(stored) || chatname.Fold(asked.Chat) != chatname.Fold(stored) {
		return failure.New(failure.InvalidArgument, "The cursor is not one for %q. Repeat the call without it.", asked.Chat)
	}
	return nil
}
