package jsbundle

import "context"

// Snapshot returns the page as HTML with its structure and layout, and with
// its names, words, numbers, ids and pictures replaced.
func (p *Page) Snapshot(ctx context.Context) (string, error) {
	own := &bundle{session: p.bundle.session, scripts: p.bundle.scripts, entry: "snapshot", world: isolatedWorld}
	return call[string](ctx, own, "snapshot", nil)
}
