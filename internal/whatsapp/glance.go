package whatsapp

import (
	"context"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// chatsOnScreen returns the top of the chat list with one page call, or nothing
// when that takes more: a connection, a wait, a click or a scroll.
func (c *Client) chatsOnScreen(ctx context.Context) ([]listed, error) {
	c.mutex.Lock()
	page := c.cached.page
	c.mutex.Unlock()
	if page == nil {
		return nil, nil
	}
	unlock, err := c.lockWindow(ctx)
	if err != nil {
		return nil, err
	}
	seen, err := page.Glance(ctx)
	if err != nil {
		// The long way reconnects, waits or explains it.
		slog.Debug("a glance at the chat list failed", "error", err)
		return nil, unlock()
	}
	return c.visible(topOfList(seen)), unlock()
}

func topOfList(seen jsbundle.Glance) []listed {
	window, list := seen.Window, seen.List
	usable := window.State == jsbundle.StateReady && isWhatsApp(window.URL) && !window.Hidden && !window.Dialog
	if !usable || list.Kind != chatsPane || list.Query != "" || list.Filter != 0 {
		return nil
	}
	// Rows that do not run from the top without a gap are scrolled or sliding.
	if rows, err := extend(nil, list.Rows); err == nil {
		return rowsOf(chatsPane, rows, chatRow)
	}
	return nil
}
