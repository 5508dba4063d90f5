package jsbundle

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

// LoadSaved replaces the document of a blank tab with html, in which nothing
// runs and nothing is fetched. It is never for the user's own window.
func LoadSaved(ctx context.Context, blank cdp.Session, scripts *Scripts, html string) (*Page, error) {
	loader := &bundle{session: blank, scripts: scripts, entry: "saved", world: isolatedWorld}
	if err := run(ctx, loader, "load", html); err != nil {
		return nil, err
	}
	return NewPage(blank, scripts), nil
}
