// Package progress carries a long operation's reports to whichever face called it.
package progress

import "context"

// Update says what an operation is doing. Total is 0 when it is not known.
type Update struct {
	Message     string
	Done, Total int64
}

type listenerKey struct{}

// Listen returns a context whose reports go to listener, which must be quick
// and safe for concurrent use.
func Listen(ctx context.Context, listener func(Update)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listener)
}

// Report passes an update to the context's listener, if it has one.
func Report(ctx context.Context, message string, done, total int64) {
	if listener, ok := ctx.Value(listenerKey{}).(func(Update)); ok {
		listener(Update{Message: message, Done: done, Total: total})
	}
}
