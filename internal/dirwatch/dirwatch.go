// Package dirwatch tells whether a folder may have changed since it was last read.
//
// Unlike a stream of events, the answer is exact at the moment of asking: a
// write that has returned is never missed. Where the system cannot promise
// that, every folder always counts as changed.
package dirwatch

// Watcher follows folders. The zero value is ready. It is not safe for concurrent use.
type Watcher struct {
	system  system
	settled map[string]bool
}

// Poll takes in what has happened so far. Call it before a round of Changed.
func (w *Watcher) Poll() error {
	return w.system.drain(func(dir string) { delete(w.settled, dir) }, w.Forget)
}

// Changed reports whether dir or a file in it may differ from what it was at Settle.
func (w *Watcher) Changed(dir string) bool { return !w.settled[dir] }

// Settle starts to follow dir from now. Call it before reading the folder.
func (w *Watcher) Settle(dir string) {
	if w.settled == nil {
		w.settled = map[string]bool{}
	}
	w.settled[dir] = w.system.watch(dir)
}

// Forget makes every folder count as changed.
func (w *Watcher) Forget() { clear(w.settled) }

// Close releases the watches.
func (w *Watcher) Close() error {
	w.Forget()
	return w.system.close()
}
