package tools

import (
	"context"
	"fmt"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
)

// paged returns the result that holds as many records as fit the reply, up to limit.
// They come from fetch or, given a cursor, from the list that an earlier call stored.
// result builds the tool's result from a page; next is "" on the last one. A cursor serves only calls with its scope.
func paged[H, R, V any](ctx context.Context, dir, from string, limit int, fetch func() (H, []R, error), result func(header H, page []R, next string) V, scope ...string) (none V, _ error) {
	var (
		header  H
		records []R
		store   = cursor.Store[H, R]{Dir: dir}
	)
	// The type of the records tells the lists of different tools apart.
	start, err := cursor.Parse(from, fmt.Sprintf("%T", records)+strings.Join(scope, ""))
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

// cursorScope ties a cursor to the chat that was asked for, if any, and to the permissions.
// The stored list may come from a process with wider ones.
func (t windowTools) cursorScope(chat string) string {
	return fmt.Sprintf("%q", [][]string{{chatname.Key(chat)}, t.settings.Access.ReadChats, t.settings.Access.DenyChats})
}
