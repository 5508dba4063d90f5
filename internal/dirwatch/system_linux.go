package dirwatch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"golang.org/x/sys/unix"
)

// system is an inotify queue. The kernel fills it before a write returns.
type system struct {
	fd int
	// dirs is nil until the queue is open. Links can give one watch several paths.
	dirs   map[int32][]string
	buffer []byte
}

const events = unix.IN_MODIFY | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE |
	unix.IN_DELETE_SELF | unix.IN_MOVE_SELF

// watch reports whether dir is now followed. A refusal only costs speed.
func (s *system) watch(dir string) bool {
	if s.dirs == nil {
		fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
		if err != nil {
			slog.Debug("no inotify: folders are read again for each question", "error", err)
			return false
		}
		*s = system{fd: fd, dirs: map[int32][]string{}, buffer: make([]byte, 16<<10)}
	}
	watch, err := unix.InotifyAddWatch(s.fd, dir, events)
	if err != nil {
		slog.Debug("cannot watch a folder: it is read again for each question", "folder", dir, "error", err)
		return false
	}
	if id := int32(watch); !slices.Contains(s.dirs[id], dir) {
		s.dirs[id] = append(s.dirs[id], dir)
	}
	return true
}

func (s *system) drain(changed func(dir string), overflowed func()) error {
	for s.dirs != nil {
		size, err := unix.Read(s.fd, s.buffer)
		if errors.Is(err, unix.EAGAIN) {
			break
		}
		if err != nil {
			return fmt.Errorf("read the changes of folders: %w", err)
		}
		for queue := s.buffer[:size]; len(queue) > 0; {
			// The fields of inotify_event: wd, mask, cookie, len.
			id, mask := int32(binary.NativeEndian.Uint32(queue)), binary.NativeEndian.Uint32(queue[4:])
			queue = queue[unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(queue[12:]):]
			if mask&unix.IN_Q_OVERFLOW != 0 {
				overflowed()
			}
			for _, dir := range s.dirs[id] {
				changed(dir)
			}
			if mask&unix.IN_IGNORED != 0 {
				delete(s.dirs, id)
			}
		}
	}
	return nil
}

func (s *system) close() error {
	if s.dirs == nil {
		return nil
	}
	s.dirs = nil
	return unix.Close(s.fd)
}
