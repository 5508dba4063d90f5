// Package session is WhatsApp's page while one operation owns it: the link, the
// lock, and real input that the page checks and that gives way to the user.
package session

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// PixelSlack is how far two positions on the page may differ and still be one. The page rounds them.
const PixelSlack = 2

// Session is the page as one operation uses it. Connect or Run fills its Link.
type Session struct {
	Link
	Browser *Browser
	Waits   config.Waits
	// WakeHidden allows a hidden page to be told that it is visible.
	WakeHidden bool

	// woken is the connection on which that was done.
	woken *cdp.Conn
	// dismissed counts the announcements that were closed.
	dismissed int
}

// PageWait is how long the page gets to do anything that needs no network.
func (s *Session) PageWait() time.Duration { return s.Waits.PageWait.Duration() }

// Connect connects, again if need be, and sees that the account may be looked at. It changes nothing.
func (s *Session) Connect(ctx context.Context) (view jsbundle.WindowView, err error) {
	err = wait.Until(ctx, s.PageWait(), "the page to load", func() (loaded bool, err error) {
		if s.Link, view, err = s.Browser.Connect(ctx); errors.Is(err, cdp.ErrContextGone) {
			view.State = jsbundle.StateLoading
			return false, nil
		}
		return view.State != jsbundle.StateLoading && view.State != jsbundle.StateUnknown, err
	})
	if err := wait.UnlessTimeout(err); err != nil {
		return view, err
	}
	if view.State != jsbundle.StateReady {
		return view, ErrState(view.State)
	}
	return view, CheckChatLock(ctx, s.Page)
}

// Run does an operation's work, on a page that takes input.
func (s *Session) Run(ctx context.Context, work func() error) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	page, installs := s.Page, s.Page.Installs()
	before, err := s.disturbances(ctx)
	if err != nil {
		return err
	}
	err = work()
	if key := failure.KeyOf(s.Browser.Explain(err)); key != failure.SelectorsOutdated && key != failure.StoreUnavailable {
		return err
	}
	// A reload, a dialog or the user's click takes menus and controls away, whatever the markup. A loading page has no store.
	if now, lookErr := s.disturbances(ctx); page.Installs() != installs || (lookErr == nil && now != before) {
		slog.Debug("the disturbed page was not understood", "error", err)
		return Moved("a reload, a dialog or the user changed the page")
	}
	return err
}

// prepare is Connect, and sees that the page takes input.
func (s *Session) prepare(ctx context.Context) error {
	view, err := s.Connect(ctx)
	if err != nil {
		return err
	}
	if err := s.Do(ctx, "watchUser", nil); err != nil {
		return err
	}
	if _, err := jsbundle.CallStore[any](ctx, s.Page, "answerGuards", nil); err != nil {
		return err
	}
	if view.Hidden {
		if err := s.wake(ctx); err != nil {
			return err
		}
	}
	if closed, err := s.closeOurDialogs(ctx); err != nil {
		return err
	} else if closed {
		return s.prepare(ctx)
	}
	if view.Dialog {
		return s.dismissDialog(ctx)
	}
	return nil
}

// CheckChatLock fails while the window may be showing locked chats, in a drawer or as the open chat.
func CheckChatLock(ctx context.Context, page *jsbundle.Page) error {
	summary, err := store.Summarize(ctx, page)
	if summary.Unlocked {
		return failure.New(failure.WindowBusy, "The user has their locked chats open, which no tool may see. Try again once they have left them.")
	}
	return err
}

// Do calls a page function that has no result.
func (s *Session) Do(ctx context.Context, function string, argument any) error {
	_, err := jsbundle.Call[any](ctx, s.Page, function, argument)
	return err
}

// wake needs the user's consent, because a page that believes it is seen marks its open chat read.
func (s *Session) wake(ctx context.Context) error {
	if !s.WakeHidden {
		return ErrHidden()
	}
	s.woken = s.Conn
	if err := s.Conn.PretendVisible(ctx, true); err != nil {
		return err
	}
	err := s.AwaitWindow(ctx, s.PageWait(), func(view jsbundle.WindowView) bool { return !view.Hidden })
	if errors.Is(err, wait.ErrTimeout) {
		return ErrHidden()
	}
	return err
}

// End gives the focus back to the user's text box, and lets a woken page be hidden again.
func (s *Session) End(ctx context.Context) (err error) {
	if s.Conn != nil && s.Conn.Err() == nil {
		err = s.Do(ctx, "returnFocus", nil)
	}
	if s.woken != nil {
		err = errors.Join(err, s.woken.PretendVisible(ctx, false))
	}
	return err
}

// AwaitWindow waits until done accepts what the window shows.
func (s *Session) AwaitWindow(ctx context.Context, limit time.Duration, done func(jsbundle.WindowView) bool) error {
	return wait.Until(ctx, limit, "the window to change", func() (bool, error) {
		view, err := RetryWhileAbsent(ctx, limit, func() (jsbundle.WindowView, error) { return s.Page.Window(ctx) })
		return err == nil && done(view), err
	})
}

// dismissDialog closes an announcement that we know. Any other dialog is the user's to answer.
func (s *Session) dismissDialog(ctx context.Context) error {
	known, err := s.Has(ctx, control.DismissDialog)
	if err != nil {
		return err
	}
	if !known {
		// The frame of a dialog that has been closed stays for a moment.
		if err := s.AwaitWindow(ctx, FadeTime, func(view jsbundle.WindowView) bool { return !view.Dialog }); !errors.Is(err, wait.ErrTimeout) {
			return err
		}
		return failure.New(failure.WindowBusy, "WhatsApp shows a dialog that needs an answer. Ask the user to close it.")
	}
	s.dismissed++
	if err := s.Click(ctx, control.DismissDialog); err != nil {
		return err
	}
	return s.AwaitWindow(ctx, s.PageWait(), func(view jsbundle.WindowView) bool { return !view.Dialog })
}

// CleanUpTimeout bounds a step that puts the window back in order.
const CleanUpTimeout = 45 * time.Second

// CleanUp runs a last step, even after cancellation. Its failure does not change
// what the operation achieved, so it is only logged.
func CleanUp(ctx context.Context, what string, step func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), CleanUpTimeout)
	defer cancel()
	if err := step(ctx); err != nil {
		slog.Warn("could not "+what, "error", err)
	}
}
