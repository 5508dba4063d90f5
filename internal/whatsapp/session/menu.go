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
	bubble := control.Bubble.Of(message)
	// A bar from before could belong to another message. It goes when the pointer leaves the rows.
	if stale, err := s.Has(ctx, control.AnyHoverBar); err != nil {
		return err
	} else if stale {
		if err := s.Conn.Hover(ctx, cdp.Point{}); err != nil {
			return err
		}
	}
	if err := s.Retry(ctx, func() error { return s.Do(ctx, "watchHover", bubble) }); err != nil {
		return err
	}
	var hovered cdp.Point
	return s.Retry(ctx, func() error {
		point, err := s.Page.PointAt(ctx, jsbundle.Control(bubble))
		// Rows can move from under the pointer, but the bar waits for a pointer that rests.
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
