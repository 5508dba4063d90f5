package standin

import (
	"context"
	"errors"
)

// UserOpen switches to a chat at once, as the user would. An empty name closes the open one.
func (s *Standin) UserOpen(ctx context.Context, ref string) error {
	if ref == "" {
		return s.change(ctx, func(w *world) error {
			w.publish(event{Kind: "open"})
			return nil
		})
	}
	return s.changeChat(ctx, ref, func(w *world, c *chat) error {
		w.publish(event{Kind: "open", ChatID: c.ID})
		return nil
	})
}

// UserType puts the caret at the end of the open chat's composer and enters
// text as trusted input. It fails when no composer is there to type in.
func (s *Standin) UserType(ctx context.Context, text string) error {
	return s.withBrowser(ctx, func(ctx context.Context, b *browser) error {
		err := s.inComposer(ctx, event{Kind: "focus"})
		if err != nil {
			return err
		}
		if err := b.insertText(ctx, text); err != nil {
			return err
		}
		return s.settle(ctx)
	})
}

// UserPress presses a real key for each character, wherever the focus is.
func (s *Standin) UserPress(ctx context.Context, characters string) error {
	return s.withBrowser(ctx, func(ctx context.Context, b *browser) error {
		for _, character := range characters {
			if err := b.press(ctx, string(character)); err != nil {
				return err
			}
		}
		return nil
	})
}

// UserAttach drops a file on the open chat. It opens the preview, or joins the files that are there.
func (s *Standin) UserAttach(ctx context.Context, name string) error {
	return s.inComposer(ctx, event{Kind: "drop", FileName: name})
}

// UserDiscard closes the preview, if one is open, and agrees to lose its files.
func (s *Standin) UserDiscard(ctx context.Context) error {
	return s.change(ctx, func(w *world) error {
		w.publish(event{Kind: "discard"})
		return nil
	})
}

func (s *Standin) inComposer(ctx context.Context, act event) error {
	return s.change(ctx, func(w *world) error {
		if w.openChat == "" || w.chatsByID[w.openChat].Blocked || w.window.Dialog {
			return errors.New("the user has no composer to type in")
		}
		w.publish(act)
		return nil
	})
}
