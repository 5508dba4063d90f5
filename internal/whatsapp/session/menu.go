package session

import (
	"context"
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// ChooseFromMenu clicks an item in the menu of a message on screen.
func (s *Session) ChooseFromMenu(ctx context.Context, message *jsbundle.Message, item control.Control) error {
	if err := s.OpenMessageMenu(ctx, message); err != nil {
		return err
	}
	return s.ClickItem(ctx, item)
}

// OpenMessageMenu opens the menu of a message on screen.
func (s *Session) OpenMessageMenu(ctx context.Context, message *jsbundle.Message) error {
	return s.OpenPopUp(ctx, control.Menu, func() error {
		return s.Hover(ctx, message, func() error { return s.TryPress(ctx, control.MessageMenu.Of(message), s.Conn.Click) })
	})
}

// OpenPopUp repeats open until popUp appears, a few times. A row that is redrawn in mid-click
// loses the click, and the page closes its pop-ups when the rows shift. A pop-up that never
// appears is left for the next step to report.
func (s *Session) OpenPopUp(ctx context.Context, popUp control.Control, open func() error) (err error) {
	const tries = 3
	for range tries {
		if err := open(); err != nil {
			return err
		}
		if err = s.AwaitControl(ctx, s.PageWait()/tries, popUp, true); !errors.Is(err, wait.ErrTimeout) {
			break
		}
	}
	return wait.UnlessTimeout(err)
}

// Hover keeps the pointer on a message until step finds what that brings up.
func (s *Session) Hover(ctx context.Context, message *jsbundle.Message, step func() error) error {
	var hovered cdp.Point
	return s.Retry(ctx, func() error {
		point, err := s.Page.PointAt(ctx, jsbundle.Control(control.Bubble.Of(message)))
		if jsbundle.TagOf(err) == jsbundle.Covered {
			// The bar of the message under the pointer can lie over this one.
			hovered = cdp.Point{}
			return errors.Join(err, s.Conn.Hover(ctx, hovered))
		}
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

// CloseMenu closes a menu, if one is open. The reactions above a message's menu take the first Escape.
func (s *Session) CloseMenu(ctx context.Context) error {
	return errors.Join(s.EscapeFrom(ctx, control.Tray), s.EscapeFrom(ctx, control.Menu))
}
