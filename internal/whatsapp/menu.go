package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// chooseFromMenu clicks an item in the menu of a message on screen.
func (w *window) chooseFromMenu(ctx context.Context, message *jsbundle.Message, item string) error {
	if err := w.openMenu(ctx, message); err != nil {
		return err
	}
	return w.clickItem(ctx, item)
}

func (w *window) openMenu(ctx context.Context, message *jsbundle.Message) error {
	opener := jsbundle.Control{Name: "messageMenu", Message: message}
	// The opener exists only under the pointer, and rows can move from under it.
	_, err := patiently(ctx, w.pageWait(), func() (cdp.Point, error) {
		if err := w.hover(ctx, jsbundle.Control{Name: "bubble", Message: message}); err != nil {
			return cdp.Point{}, err
		}
		if err := w.page.NextFrame(ctx); err != nil {
			return cdp.Point{}, err
		}
		return w.page.PointAt(ctx, opener)
	})
	if err != nil {
		return err
	}
	return w.click(ctx, opener)
}

// clickItem leaves no menu open behind a failure.
func (w *window) clickItem(ctx context.Context, item string) error {
	err := w.click(ctx, control(item))
	if err != nil {
		w.tidy(ctx, "close the menu", w.closeMenu)
	}
	return err
}

func (w *window) closeMenu(ctx context.Context) error { return w.escapeFrom(ctx, control("menu")) }
