package whatsapp

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// editorWait is how long an editor gets to show what it was given.
const editorWait = 2 * time.Second

// changedText returns the editor's text once it is no longer before, or before
// if it stays so.
func (w *window) changedText(ctx context.Context, editor jsbundle.Editor, before string) (text string, err error) {
	err = wait.Until(ctx, editorWait, "the editor", func() (bool, error) {
		text, err = w.page.EditorText(ctx, editor)
		return text != before, err
	})
	return text, wait.UnlessTimeout(err)
}

func (w *window) focus(ctx context.Context, editor jsbundle.Editor, text string) error {
	if err := w.page.Focus(ctx, jsbundle.Edit{Editor: editor, Text: text}); err != nil {
		return err
	}
	// The editor learns of a selection from an event that comes later.
	return w.page.NextFrame(ctx)
}

// erase empties an editor that holds text.
func (w *window) erase(ctx context.Context, editor jsbundle.Editor, text string) error {
	if text == "" {
		return nil
	}
	edit := jsbundle.Edit{Editor: editor, Text: text}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Text left selected would be lost to the user's next key.
	ctx = context.WithoutCancel(ctx)
	if err := w.page.SelectEverything(ctx, edit); err != nil {
		return err
	}
	if err := w.page.NextFrame(ctx); err != nil {
		return err
	}
	if err := w.page.ExpectErase(ctx, edit); err != nil {
		return err
	}
	if err := w.guarded(ctx, func() error { return w.conn.Press(ctx, cdp.Backspace) }); err != nil {
		return err
	}
	left, err := w.changedText(ctx, editor, text)
	if err == nil && left != "" {
		return moved("the box could not be emptied")
	}
	return err
}

func (w *window) typeText(ctx context.Context, edit jsbundle.Edit) error {
	if err := w.page.ExpectText(ctx, edit); err != nil {
		return err
	}
	return w.guarded(ctx, func() error { return w.conn.InsertText(context.WithoutCancel(ctx), edit.Insert) })
}

// fill puts text into an empty editor at once, and checks it.
func (w *window) fill(ctx context.Context, editor jsbundle.Editor, text string) error {
	if text == "" {
		return nil
	}
	if err := w.focus(ctx, editor, ""); err != nil {
		return err
	}
	insert := w.page.Paste
	if editor == jsbundle.Search || editor == jsbundle.EmojiSearch {
		insert = w.typeText // A plain input ignores a made-up paste.
	}
	if err := insert(ctx, jsbundle.Edit{Editor: editor, Insert: text}); err != nil {
		return err
	}
	got, err := w.changedText(ctx, editor, "")
	if err == nil && got != text {
		return mismatch(text, got)
	}
	return err
}
