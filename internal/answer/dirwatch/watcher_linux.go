package dirwatch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sys/unix"
)

// Watcher is an inotify queue, which the kernel fills before a write returns.
// The zero value is ready. It is not safe for concurrent use.
type Watcher struct {
	fd int
	// dirs is nil until the queue is open. Links can give one watch several paths.
	dirs   map[int32][]string
	buffer []byte
}

const events = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
	unix.IN_DELETE_SELF | unix.IN_MOVE_SELF | unix.IN_ONLYDIR

// Add follows dir from now on.
func (w *Watcher) Add(dir string) error {
	if w.dirs == nil {
		fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
		if err != nil {
			return fmt.Errorf("start inotify: %w", err)
		}
		*w = Watcher{fd: fd, dirs: map[int32][]string{}, buffer: make([]byte, 16<<10)}
	}
	watch, err := unix.InotifyAddWatch(w.fd, dir, events)
	if err != nil {
		return fmt.Errorf("watch %s: %w", dir, err)
	}
	if id := int32(watch); !slices.Contains(w.dirs[id], dir) {
		w.dirs[id] = append(w.dirs[id], dir)
	}
	return nil
}

// Drain returns the changes since the last call. They are not complete when
// nothing is followed, or when there were more than the kernel keeps.
func (w *Watcher) Drain() (changes []Change, complete bool, err error) {
	if w.dirs == nil {
		return nil, false, nil
	}
	complete = true
	for {
		size, err := unix.Read(w.fd, w.buffer)
		if errors.Is(err, unix.EAGAIN) {
			return changes, complete, nil
		}
		if err != nil {
			return nil, false, fmt.Errorf("read the changes of folders: %w", err)
		}
		for queue := w.buffer[:size]; len(queue) > 0; {
			// The fields of inotify_event are wd, mask, cookie, len and name.
			id, mask := int32(binary.NativeEndian.Uint32(queue)), binary.NativeEndian.Uint32(queue[4:])
			end := unix.SizeofInotifyEvent + binary.NativeEndian.Uint32(queue[12:])
			name := unix.ByteSliceToString(queue[unix.SizeofInotifyEvent:end])
			queue = queue[end:]
			complete = complete && mask&unix.IN_Q_OVERFLOW == 0
			for _, dir := range w.dirs[id] {
				changes = append(changes, Change{dir, name})
			}
			if mask&unix.IN_IGNORED != 0 {
				delete(w.dirs, id)
			}
		}
	}
}

// Close stops following. The watcher can be used again.
func (w *Watcher) Close() error {
	if w.dirs == nil {
		return nil
	}
	w.dirs = nil
	return unix.Close(w.fd)
}
