// Package request tells an operation what only the face that took the call knows about it.
package request

import (
	"context"
	"sync/atomic"
	"time"
)

// Call is one call of a tool.
type Call struct {
	// Arrived is when the caller asked, which can be long before the work begins.
	Arrived   time.Time
	cancelled atomic.Bool
}

// Cancel notes that the caller will ignore the answer. That can happen after the work has ended.
func (c *Call) Cancel() { c.cancelled.Store(true) }

// WasCancelled reports whether Cancel has been called.
func (c *Call) WasCancelled() bool { return c.cancelled.Load() }

type callKey struct{}

// With returns a context that carries a call.
func With(ctx context.Context, call *Call) context.Context {
	return context.WithValue(ctx, callKey{}, call)
}

// Of returns the context's call, or one that arrives now.
func Of(ctx context.Context) *Call {
	if call, ok := ctx.Value(callKey{}).(*Call); ok {
		return call
	}
	return &Call{Arrived: time.Now()}
}
