package tools

import (
	"context"
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// paged returns the result that holds as many records as fit the reply, up to limit.
// They come from fetch or, given a cursor, from the list that an earlier call stored.
// result builds the tool's result from a page; next is "" on the last one.
func paged[H, R, V any](ctx context.Context, dir, from string, limit int, fetch func() (H, []R, error), result func(header H, page []R, next string) V) (none V, _ error) {
	var (
		header  H
		records []R
		store   = cursor.Store[H, R]{Dir: dir}
	)
	// The type of the records tells the lists of different tools apart.
	start, err := cursor.Parse(from, fmt.Sprintf("%T", records))
	if err == nil && from != "" {
		header, records, err = store.Load(start, limit+1)
	} else if err == nil {
		start = start.NewList()
		header, records, err = fetch()
	}
	if err != nil {
		return none, err
	}
	keeping := func(count int) V {
		next := ""
		if count < len(records) {
			next = start.At(start.Position, start.Skip+int64(count)).String()
		}
		return result(header, append([]R{}, records[:count]...), next)
	}
	count, _, err := fit(ctx, min(limit, len(records)), keeping)
	if err == nil && from == "" && count < len(records) {
		err = store.Save(start, header, records)
	}
	return keeping(count), err
}

// ownCursor checks that stored records are of the chat that was asked for, and still allowed.
func (t windowTools) ownCursor(asked chatArguments, stored string) error {
	if !t.settings.Access.Policy().CanRead(stored) || chatname.Fold(asked.Chat) != chatname.Fold(stored) {
		return failure.New(failure.InvalidArgument, "The cursor is not one for %q. Repeat the call without it.", asked.Chat)
	}
	return nil
}
