package session

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// ErrBlocked means that the page stopped our click or key, because what it was aimed at had changed.
var ErrBlocked = Moved("the page changed just before a click or key")

// yielded is the verdict on input that the page stopped because the user began to type.
const yielded jsbundle.Verdict = "yielded"

var errTyping = &jsbundle.Failure{Tag: typing, Detail: "the user is typing"}

// Guarded sends input that the page has been told to expect, and reports whether the page let it through.
func (s *Session) Guarded(ctx context.Context, input func() error) error {
	err := input()
	verdict, verdictErr := s.Page.TakeVerdict(context.WithoutCancel(ctx))
	switch {
	case err == nil && verdict == jsbundle.Blocked:
		return ErrBlocked
	case err == nil && verdict == yielded:
		return errTyping
	}
	return errors.Join(err, verdictErr)
}

// WasStopped reports whether an error of Guarded proves that the page did not get the input.
func WasStopped(err error) bool { return errors.Is(err, ErrBlocked) || errors.Is(err, errTyping) }

// Has reports whether a control is on the page now.
func (s *Session) Has(ctx context.Context, target control.Control) (bool, error) {
	return s.Page.IsPresent(ctx, jsbundle.Control(target))
}

// Find waits until a control can be clicked, and returns where.
func (s *Session) Find(ctx context.Context, target control.Control) (cdp.Point, error) {
	return RetryWhileAbsent(ctx, s.PageWait(), func() (cdp.Point, error) { return s.Page.PointAt(ctx, jsbundle.Control(target)) })
}

// TryPress aims at a control and presses a button there, without waiting for either.
func (s *Session) TryPress(ctx context.Context, target control.Control, press func(context.Context, cdp.Point) error) error {
	point, err := s.Page.Aim(ctx, jsbundle.Control(target))
	if err != nil {
		return err
	}
	return s.Guarded(ctx, func() error { return press(ctx, point) })
}

// Click waits for a control and clicks it once.
func (s *Session) Click(ctx context.Context, target control.Control) error {
	return s.Retry(ctx, func() error { return s.TryPress(ctx, target, s.Conn.Click) })
}

// ScrollToAndClick is Click for a control that may be outside its container's viewport.
func (s *Session) ScrollToAndClick(ctx context.Context, target control.Control) error {
	if err := s.Retry(ctx, func() error { return s.Page.BringIntoView(ctx, jsbundle.Control(target)) }); err != nil {
		return err
	}
	return s.Click(ctx, target)
}

// AwaitControl waits until a control is there or, if it is not wanted, gone.
func (s *Session) AwaitControl(ctx context.Context, limit time.Duration, target control.Control, wanted bool) error {
	return wait.Until(ctx, limit, target.Name, func() (bool, error) {
		present, err := s.Has(ctx, target)
		return present == wanted, err
	})
}

// Escape presses Escape, but only while the thing to close is there. Without it, the key would close the chat.
func (s *Session) Escape(ctx context.Context, target control.Control) error {
	return s.Retry(ctx, func() error {
		present, err := jsbundle.Call[bool](ctx, s.Page, "expectEscape", target)
		if err != nil || !present {
			return err
		}
		return s.Guarded(ctx, func() error { return s.Conn.Press(ctx, cdp.Escape) })
	})
}

// EscapeFrom is Escape, and waits until the thing has gone.
func (s *Session) EscapeFrom(ctx context.Context, target control.Control) error {
	if err := s.Escape(ctx, target); err != nil && !errors.Is(err, ErrBlocked) {
		return err
	}
	return s.AwaitControl(ctx, s.PageWait(), target, false)
}

// Closer returns a step that clicks a close button, if it is there.
func (s *Session) Closer(button control.Control) func(context.Context) error {
	return func(ctx context.Context) error {
		if open, err := s.Has(ctx, button); err != nil || !open {
			return err
		}
		if err := s.Click(ctx, button); err != nil {
			return err
		}
		return s.AwaitControl(ctx, s.PageWait(), button, false)
	}
}
