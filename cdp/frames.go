package cdp

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/target"
)

// Frames follows a page's out-of-process iframes, those that exist and those to come.
type Frames struct {
	page  Session
	stops []func()

	mutex    sync.Mutex
	sessions []Session
}

// AttachFrames starts following the page's frames. Close the result.
func (s Session) AttachFrames(ctx context.Context) (*Frames, error) {
	frames := &Frames{page: s}
	frames.stops = []func(){
		// A new frame has no URL yet, so its type is all there is to go by.
		listen(s, target.AttachedToTarget, func(event target.EventAttachedToTarget) {
			if event.TargetInfo.Type == "iframe" {
				frames.mutex.Lock()
				defer frames.mutex.Unlock()
				frames.sessions = append(frames.sessions, Session{conn: s.conn, id: string(event.SessionID)})
			}
		}),
		listen(s, target.DetachedFromTarget, func(event target.EventDetachedFromTarget) {
			frames.mutex.Lock()
			defer frames.mutex.Unlock()
			frames.sessions = slices.DeleteFunc(frames.sessions, func(frame Session) bool { return frame.id == string(event.SessionID) })
		}),
	}
	if err := do(ctx, s, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, Flatten: new(true)}); err != nil {
		frames.stopListening()
		return nil, err
	}
	return frames, nil
}

// Sessions returns the frames that are attached now.
func (f *Frames) Sessions() []Session {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.Clone(f.sessions)
}

// Close detaches from the frames and leaves them as they are.
func (f *Frames) Close(ctx context.Context) error {
	f.stopListening()
	return do(ctx, f.page, target.SetAutoAttach, target.SetAutoAttachParams{Flatten: new(true)})
}

func (f *Frames) stopListening() {
	for _, stop := range f.stops {
		stop()
	}
}
