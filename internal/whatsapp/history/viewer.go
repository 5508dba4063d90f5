package history

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// NeedsViewer reports whether the message is a picture of an album. Its row cannot be answered or reacted to.
func (p Place) NeedsViewer() bool { return p.pictureKey != "" }

// PressInViewer shows the picture in WhatsApp's viewer, and clicks a button there. Call CloseViewer afterwards.
func (p Place) PressInViewer(ctx context.Context, button control.Control) error {
	s := p.Scroller.session
	// A viewer that is open already may show another picture.
	if err := p.CloseViewer(ctx); err != nil {
		return err
	}
	_, err := jsbundle.CallStore[any](ctx, s.Page, "viewPicture", map[string]string{"key": p.pictureKey})
	if why, changed := store.NotUnderstood(err); changed {
		return store.ErrUnavailable(why, "Ask the user to do this with the picture in WhatsApp.")
	}
	if err != nil {
		return err
	}
	return s.Click(ctx, button)
}

// CloseViewer does nothing for a message that has a row of its own.
func (p Place) CloseViewer(ctx context.Context) error {
	if !p.NeedsViewer() {
		return nil
	}
	return p.Scroller.session.EscapeFrom(ctx, control.Viewer)
}
