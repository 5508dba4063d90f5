package progress

import "sync/atomic"

// Latest holds the newest update for another goroutine to read.
type Latest struct{ update atomic.Pointer[Update] }

// Set is a listener.
func (l *Latest) Set(update Update) { l.update.Store(&update) }

// Get returns the newest update.
func (l *Latest) Get() Update {
	if update := l.update.Load(); update != nil {
		return *update
	}
	return Update{Message: "Working"}
}
