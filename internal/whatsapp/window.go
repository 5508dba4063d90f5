package whatsapp

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// window is the page while one operation owns it.
type window struct {
	*Client
	link
	// pane is what the operation has done to the side pane.
	pane pane
	// awake is the connection on which a hidden page was woken.
	awake *cdp.Conn
}

// use runs an operation with the window locked and ready.
func use[R any](ctx context.Context, c *Client, operate func(*window) (R, error)) (result R, err error) {
	unlock, err := c.lockWindow(ctx)
	if err != nil {
		return result, c.explain(err)
	}
	w := &window{Client: c}
	defer func() {
		w.tidy(ctx, "put the side pane back", w.restorePane)
		w.tidy(ctx, "let the window sleep", w.sleep)
		if err := unlock(); err != nil {
			slog.Error("unlock the window", "error", err)
		}
	}()
	if err := w.prepare(ctx); err != nil {
		return result, c.explain(err)
	}
	page, installs := w.page, w.page.Installs()
	result, err = operate(w)
	// A page that is loading again lacks everything, whatever its markup.
	if failure.KeyOf(c.explain(err)) == failure.SelectorsOutdated && page.Installs() != installs {
		slog.Debug("the reloaded page was not understood", "error", err)
		err = moved("the page was reloaded")
	}
	return result, c.explain(err)
}

const tidyTimeout = 45 * time.Second

// tidy runs a last step, even after cancellation. Its failure does not change
// what the operation achieved, so it is logged.
func (w *window) tidy(ctx context.Context, what string, step func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tidyTimeout)
	defer cancel()
	if err := step(ctx); err != nil {
		slog.Warn("could not "+what, "error", err)
	}
}

func (w *window) pageWait() time.Duration { return w.config.Waits.PageWait.Duration() }

// prepare connects, anew if need be, and sees that the page takes input.
func (w *window) prepare(ctx context.Context) error {
	var view jsbundle.WindowView
	err := wait.Until(ctx, w.pageWait(), "the page to load", func() (loaded bool, err error) {
		if w.link, view, err = w.connect(ctx); errors.Is(err, cdp.ErrContextGone) {
			view.State = jsbundle.StateLoading
			return false, nil
		}
		return view.State != jsbundle.StateLoading && view.State != jsbundle.StateUnknown, err
	})
	if err := wait.UnlessTimeout(err); err != nil {
		return err
	}
	if view.State != jsbundle.StateReady {
		return errState(view.State)
	}
	if view.Hidden {
		if err := w.wake(ctx); err != nil {
			return err
		}
	}
	if view.Dialog {
		return w.dismissDialog(ctx)
	}
	return nil
}

// wake is the user's choice, because a page that believes it is seen marks its open chat read.
func (w *window) wake(ctx context.Context) error {
	if !w.config.WakeHidden {
		return errHidden()
	}
	w.awake = w.conn
	if err := w.conn.PretendVisible(ctx, true); err != nil {
		return err
	}
	err := w.awaitWindow(ctx, w.pageWait(), func(view jsbundle.WindowView) bool { return !view.Hidden })
	if errors.Is(err, wait.ErrTimeout) {
		return errHidden()
	}
	return err
}

func (w *window) sleep(ctx context.Context) error {
	if w.awake == nil {
		return nil
	}
	return w.awake.PretendVisible(ctx, false)
}

func (w *window) awaitWindow(ctx context.Context, limit time.Duration, done func(jsbundle.WindowView) bool) error {
	return wait.Until(ctx, limit, "the window to change", func() (bool, error) {
		view, err := patiently(ctx, limit, func() (jsbundle.WindowView, error) { return w.page.Window(ctx) })
		return err == nil && done(view), err
	})
}

// dismissDialog closes an announcement. A dialog that offers a choice or holds
// text is the user's to answer.
func (w *window) dismissDialog(ctx context.Context) error {
	dismiss := control("dismissDialog")
	announcement, err := w.page.IsPresent(ctx, dismiss)
	if err != nil {
		return err
	}
	if !announcement {
		return failure.New(failure.WindowBusy, "WhatsApp shows a dialog that needs an answer. Ask the user to close it.")
	}
	if err := w.click(ctx, dismiss); err != nil {
		return err
	}
	return w.awaitWindow(ctx, w.pageWait(), func(view jsbundle.WindowView) bool { return !view.Dialog })
}
