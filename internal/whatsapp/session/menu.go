package session

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// ChooseFromMenu clicks an item in the menu of a message on screen.
func (s *Session) ChooseFromMenu(ctx context.Context, message *jsbundle.Message, item control.Control) error {
	if err := s.OpenMenu(ctx, message); err != nil {
		return err
	}
	return s.ClickItem(ctx, item)
}

// OpenMenu opens the menu of a message on screen.
func (s *Session) OpenMenu(ctx context.Context, message *jsbundle.Message) error {
	return s.ClickOnHover(ctx, message, control.MessageMenu.Of(message))
}

// ClickOnHover clicks a control that exists only while the pointer is on a message.
func (s *Session) ClickOnHover(ctx context.Context, message *jsbundle.Message, target control.Control) error {
	// Rows can move from under the pointer, so each try hovers again.
	return s.Retry(ctx, func() error {
		point, err := s.Page.PointAt(ctx, jsbundle.Control(control.Bubble.Of(message)))
		if err == nil {
			err = s.Conn.Hover(ctx, point)
		}
		if err == nil {
			err = s.Page.NextFrame(ctx)
		}
		if err != nil {
			return err
		}
		return s.TryPress(ctx, target, s.Conn.Click)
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
