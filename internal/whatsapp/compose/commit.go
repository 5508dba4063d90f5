package compose

import (
	"context"
	"errors"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Commit makes the one click that reaches other people, after the limiter, the
// audit log and record have all taken note of it. content is what the limiter
// compares between chats. pressed is true if the click may have landed. The
// caller must then not click again.
func (c Composer) Commit(ctx context.Context, button control.Control, content string, entry audit.Entry, record func() error) (pressed bool, err error) {
	s := c.Session
	if err := s.AwaitIdleUser(ctx); err != nil {
		return false, err
	}
	if _, err := s.Find(ctx, button); err != nil {
		return false, err
	}
	if err := c.Limiter.Spend(ctx, entry.Chat, content); err != nil {
		return false, err
	}
	entry.Outcome = audit.Attempt
	if err := errors.Join(c.Audit.Append(entry), record()); err != nil {
		return false, err
	}
	var point cdp.Point
	err = s.Retry(ctx, func() (err error) {
		point, err = s.Page.Aim(ctx, jsbundle.Control(button))
		return err
	})
	if err != nil {
		return false, err
	}
	ctx = context.WithoutCancel(ctx)
	err = s.Guarded(ctx, func() error { return s.Conn.Click(ctx, point) })
	if session.WasStopped(err) {
		return false, err
	}
	if err := errors.Join(err, c.Limiter.Settle(ctx, entry.Chat)); err != nil {
		slog.Warn("trouble after the click; the chat will tell whether it worked", "error", err)
	}
	return true, nil
}
