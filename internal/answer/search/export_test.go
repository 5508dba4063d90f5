package search

// Poll makes the index work as it does on systems without inotify.
func (x *Index) Poll() { x.tracker.polled = x.archive.Watch() }
