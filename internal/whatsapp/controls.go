package whatsapp

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func control(name string) jsbundle.Control { return jsbundle.Control{Name: name} }

var errInputBlocked = moved("the page changed just before a click or key")

// click waits for a control and clicks it once.
func (w *window) click(ctx context.Context, target jsbundle.Control) error {
	point, err := patiently(ctx, w.pageWait(), func() (cdp.Point, error) { return w.page.Aim(ctx, target) })
	if err != nil {
		return err
	}
	return w.guarded(ctx, func() error { return w.conn.Click(ctx, point) })
}

// guarded sends input that the page has been told to expect.
func (w *window) guarded(ctx context.Context, input func() error) error {
	err := input()
	verdict, verdictErr := w.page.TakeVerdict(context.WithoutCancel(ctx))
	if err == nil && verdict == jsbundle.Blocked {
		return errInputBlocked
	}
	return errors.Join(err, verdictErr)
}

func (w *window) hover(ctx context.Context, target jsbundle.Control) error {
	point, err := patiently(ctx, w.pageWait(), func() (cdp.Point, error) { return w.page.PointAt(ctx, target) })
	if err != nil {
		return err
	}
	return w.conn.Hover(ctx, point)
}

func (w *window) awaitControl(ctx context.Context, limit time.Duration, target jsbundle.Control, wanted bool) error {
	return wait.Until(ctx, limit, target.Name, func() (bool, error) {
		present, err := w.page.IsPresent(ctx, target)
		return present == wanted, err
	})
}

// escapeFrom presses Escape only while the thing to close is there. Without
// it, Escape closes the chat.
func (w *window) escapeFrom(ctx context.Context, target jsbundle.Control) error {
	if present, err := w.page.IsPresent(ctx, target); err != nil || !present {
		return err
	}
	if err := w.conn.Press(ctx, cdp.Escape); err != nil {
		return err
	}
	return w.awaitControl(ctx, w.pageWait(), target, false)
}

// closer returns a step that clicks a close button, if it is there.
func (w *window) closer(button string) func(context.Context) error {
	return func(ctx context.Context) error {
		if open, err := w.page.IsPresent(ctx, control(button)); err != nil || !open {
			return err
		}
		if err := w.click(ctx, control(button)); err != nil {
			return err
		}
		return w.awaitControl(ctx, w.pageWait(), control(button), false)
	}
}

func (w *window) scrollToAndClick(ctx context.Context, target jsbundle.Control) error {
	if _, err := patiently(ctx, w.pageWait(), func() (any, error) { return nil, w.page.BringIntoView(ctx, target) }); err != nil {
		return err
	}
	return w.click(ctx, target)
}
