package session

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// ChooseFromMenu clicks an item in the menu of a message on screen.
func (s *Session) ChooseFromMenu(ctx context.Context, message *jsbundle.Message, item control.Control) error {
	opener := control.MessageMenu.Of(message)
	if err := s.Hover(ctx, message, func() error { return s.TryPress(ctx, opener, s.Conn.Click) }); err != nil {
		return err
	}
	return s.ClickItem(ctx, item)
}

// Hover keeps the pointer on a message until step finds what that brings up.
func (s *Session) Hover(ctx context.Context, message *jsbundle.Message, step func() error) error {
	var hovered cdp.Point
	return s.Retry(ctx, func() error {
		point, err := s.Page.PointAt(ctx, jsbundle.Control(control.Bubble.Of(message)))
		// Rows can move from under the pointer, but some builds wait for a pointer that rests.
		if err == nil && point != hovered {
			hovered, err = point, s.Conn.Hover(ctx, point)
		}
		if err == nil {
			err = s.Page.NextFrame(ctx)
		}
		if err != nil {
			return err
		}
		return step()
	})
}

// ClickItem clicks an item of the open menu, and closes the menu if that fails.
func (s *Session) ClickItem(ctx context.Context, item control.Control) error {
	err := s.Click(ctx, item)
	if err != nil {
		CleanUp(ctx, "close the menu", s.CloseMenu)
	}
	return err
}

// CloseMenu closes a menu, if one is open.
func (s *Session) CloseMenu(ctx context.Context) error { return s.EscapeFrom(ctx, control.Menu) }
