package cdp

import (
	"context"
	"errors"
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
	err      error
}

// AttachFrames runs source in every frame of the page as soon as it appears.
// Those that exist have run it on return. Close the result.
func (s Session) AttachFrames(ctx context.Context, source string) (*Frames, error) {
	frames := &Frames{page: s}
	var entering sync.RWMutex
	frames.stops = []func(){
		// A new frame has no URL yet, so its type is all there is to go by.
		listen(s, target.AttachedToTarget, func(event target.EventAttachedToTarget) {
			if event.TargetInfo.Type != "iframe" {
				return
			}
			counted := entering.TryRLock()
			go func() {
				frames.enter(ctx, Session{conn: s.conn, id: string(event.SessionID)}, source)
				if counted {
					entering.RUnlock()
				}
			}()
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
	// Existing frames were announced before the reply.
	entering.Lock()
	defer entering.Unlock()
	return frames, nil
}

func (f *Frames) enter(ctx context.Context, frame Session, source string) {
	err := frame.runInEveryDocument(ctx, source)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if err == nil {
		f.sessions = append(f.sessions, frame)
	} else if !errors.Is(err, ErrContextGone) {
		f.err = err
	}
}

// Sessions returns the frames that are attached now, and the last failure to enter one.
func (f *Frames) Sessions() ([]Session, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.Clone(f.sessions), f.err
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
