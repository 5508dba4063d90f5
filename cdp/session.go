package cdp

import (
	"context"
	"fmt"

	protocol "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
)

// Session addresses a page, or one of its out-of-process frames.
type Session struct {
	conn *Conn
	id   string
}

func call[P, R any](ctx context.Context, s Session, command protocol.Command[P, R], params P) (result R, err error) {
	encoded, err := jsonv2.Marshal(params, lenient)
	if err != nil {
		return result, fmt.Errorf("%s: %w", command.Method, err)
	}
	reply, err := s.conn.roundTrip(ctx, message{SessionID: s.id, Method: command.Method, Params: encoded})
	if err != nil {
		return result, err
	}
	if reply.Error != nil {
		return result, fmt.Errorf("%s: %w", command.Method, reply.Error)
	}
	if err := jsonv2.Unmarshal(reply.Result, &result, lenient); err != nil {
		return result, fmt.Errorf("%s: %w", command.Method, err)
	}
	return result, nil
}

func do[P, R any](ctx context.Context, s Session, command protocol.Command[P, R], params P) error {
	_, err := call(ctx, s, command, params)
	return err
}

// listen passes events to receive, which runs on the connection's reader and
// so must not block or make calls.
func listen[E any](s Session, event protocol.Event[E], receive func(E)) (stop func()) {
	l := &listener{sessionID: s.id, method: event.Method, receive: func(params jsonv2.Value) error {
		var payload E
		if err := jsonv2.Unmarshal(params, &payload, lenient); err != nil {
			return err
		}
		receive(payload)
		return nil
	}}
	s.conn.mutex.Lock()
	defer s.conn.mutex.Unlock()
	s.conn.listeners[l] = struct{}{}
	return func() {
		s.conn.mutex.Lock()
		defer s.conn.mutex.Unlock()
		delete(s.conn.listeners, l)
	}
}

// Screenshot returns the viewport as a PNG.
func (s Session) Screenshot(ctx context.Context) ([]byte, error) {
	shot, err := call(ctx, s, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatPng})
	return shot.Data, err
}

// PretendVisible makes a hidden page draw and believe that it has the focus,
// until it is turned off or the session ends.
func (s Session) PretendVisible(ctx context.Context, on bool) error {
	return do(ctx, s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: on})
}
