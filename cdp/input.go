package cdp

import (
	"context"
	"errors"
	"time"

	protocol "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
)

// Point is a place in the viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Key is a key that types no character.
type Key struct {
	name string
	code int64
}

// The keys that can be pressed.
var (
	Backspace = Key{"Backspace", 8}
	Escape    = Key{"Escape", 27}
)

// Hover moves the pointer.
func (s Session) Hover(ctx context.Context, at Point) error {
	return do(ctx, s, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y})
}

// Click presses and releases the left button.
func (s Session) Click(ctx context.Context, at Point) error {
	return s.click(ctx, at, input.MouseButtonLeft, 1)
}

// RightClick presses and releases the right button.
func (s Session) RightClick(ctx context.Context, at Point) error {
	return s.click(ctx, at, input.MouseButtonRight, 2)
}

func (s Session) click(ctx context.Context, at Point, button input.MouseButton, held int64) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // A button that went down comes up.
	event := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMousePressed, X: at.X, Y: at.Y, Button: button, Buttons: held, ClickCount: 1}
	if err := do(ctx, s, input.DispatchMouseEvent, event); err != nil {
		return err
	}
	event.Type, event.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	return do(ctx, s, input.DispatchMouseEvent, event)
}

// Wheel turns the wheel over a point. A positive delta scrolls down.
func (s Session) Wheel(ctx context.Context, at Point, deltaY float64) error {
	// The generated type leaves out a delta of zero, which the browser requires.
	wheel := protocol.Command[map[string]any, protocol.Empty]{Method: input.CommandDispatchMouseEvent}
	return do(ctx, s, wheel, map[string]any{"type": input.DispatchMouseEventTypeMouseWheel, "x": at.X, "y": at.Y, "deltaX": 0, "deltaY": deltaY})
}

// A frame that a key has closed never acknowledges it.
const escapeAckWait = time.Second

// Press presses and releases a key. After Escape, look for its effect.
func (s Session) Press(ctx context.Context, key Key) error {
	for _, stroke := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeRawKeyDown, input.DispatchKeyEventTypeKeyUp} {
		if err := s.stroke(ctx, key, stroke); err != nil {
			return err
		}
		ctx = context.WithoutCancel(ctx) // A key that went down comes up.
	}
	return nil
}

func (s Session) stroke(ctx context.Context, key Key, stroke input.DispatchKeyEventType) error {
	event := input.DispatchKeyEventParams{Type: stroke, Key: key.name, Code: key.name, WindowsVirtualKeyCode: key.code}
	if key != Escape {
		return do(ctx, s, input.DispatchKeyEvent, event)
	}
	brief, cancel := context.WithTimeout(ctx, escapeAckWait)
	defer cancel()
	if err := do(brief, s, input.DispatchKeyEvent, event); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return ctx.Err()
}

// InsertText enters text into the focused element, as an input method does.
func (s Session) InsertText(ctx context.Context, text string) error {
	return do(ctx, s, input.InsertText, input.InsertTextParams{Text: text})
}
