package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// commit makes the one click that reaches other people. Unless pressed is
// false, nobody may assume that it did not.
func (w *window) commit(ctx context.Context, button jsbundle.Control, content string, entry audit.Entry, record func() error) (pressed bool, err error) {
	if _, err := patiently(ctx, w.pageWait(), func() (cdp.Point, error) { return w.page.PointAt(ctx, button) }); err != nil {
		return false, err
	}
	if err := w.limiter.Spend(ctx, entry.Chat, content); err != nil {
		return false, err
	}
	entry.Outcome = audit.Attempt
	if err := errors.Join(w.audit.Append(entry), record()); err != nil {
		return false, err
	}
	point, err := w.page.Aim(ctx, button)
	if err != nil {
		return false, err
	}
	ctx = context.WithoutCancel(ctx)
	err = w.guarded(ctx, func() error { return w.conn.Click(ctx, point) })
	if errors.Is(err, errInputBlocked) {
		return false, err
	}
	if err := errors.Join(err, w.limiter.Settle(ctx, entry.Chat)); err != nil {
		slog.Warn("trouble after the click; the chat will tell whether it worked", "error", err)
	}
	return true, nil
}

// recordOutcome ends an act in the audit log. The act's own result stands even
// if that fails: the entry before its irreversible step is the one that must not.
func (c *Client) recordOutcome(entry audit.Entry, err error) {
	if err != nil {
		entry.Outcome = string(cmp.Or(failure.KeyOf(err), failure.Unexpected))
	}
	entry.Outcome = cmp.Or(entry.Outcome, audit.OK)
	if err := c.audit.Append(entry); err != nil {
		slog.Error("could not write the audit log", "error", err)
	}
}
