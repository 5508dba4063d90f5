package store

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Arrivals is the chats that have got an incoming message, by the page's own ids.
type Arrivals struct {
	// Mark asks for what comes after these.
	Mark    int64    `json:"mark"`
	ChatIDs []string `json:"chatIds"`
}

// TakeArrivals returns what came after a mark. With the mark 0 it only begins to listen.
func TakeArrivals(ctx context.Context, page *jsbundle.Page, after int64) (Arrivals, error) {
	return jsbundle.CallStore[Arrivals](ctx, page, "takeArrivals", map[string]int64{"after": after})
}

// AwaitArrival reports whether a message came after a mark, as soon as one does or when the time is up.
func AwaitArrival(ctx context.Context, page *jsbundle.Page, after int64, limit time.Duration) (bool, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	_, err := jsbundle.CallStore[any](limited, page, "awaitArrival", map[string]int64{"after": after})
	if limited.Err() != nil {
		return false, ctx.Err()
	}
	return err == nil, err
}
