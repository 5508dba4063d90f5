package jsbundle

import "context"

// Editor names a text box.
type Editor string

// The editors.
const (
	Composer Editor = "composer"
	Caption  Editor = "caption"
	Search   Editor = "search"
	// Deprecated: the picker searches by words only, so it is scrolled instead.
	EmojiSearch Editor = "emojiSearch"
)

// Edit is a step in an editor. It fails with Moved unless the editor holds Text.
type Edit struct {
	Editor Editor `json:"editor"`
	Text   string `json:"text"`
	Insert string `json:"insert"`
}

// ComposerView is the bottom of the pinned chat.
type ComposerView struct {
	// Text has each mention as an id between two U+200B, and Shown has its name.
	Text      string `json:"text"`
	Shown     string `json:"shown"`
	Blocked   bool   `json:"blocked"`
	Quoting   bool   `json:"quoting"`
	Attaching bool   `json:"attaching"`
}

// Composer reports the pinned chat's composer.
func (p *Page) Composer(ctx context.Context) (ComposerView, error) {
	return call[ComposerView](ctx, p.bundle, "readComposer", nil)
}

// EditorText returns exactly what an editor holds, in the form of ComposerView.Text.
func (p *Page) EditorText(ctx context.Context, editor Editor) (string, error) {
	return call[string](ctx, p.bundle, "readEditor", Edit{Editor: editor})
}

// Focus puts the caret at the editor's end.
func (p *Page) Focus(ctx context.Context, edit Edit) error {
	return run(ctx, p.bundle, "focusEditor", edit)
}

// ExpectText guards the typing of edit.Insert.
func (p *Page) ExpectText(ctx context.Context, edit Edit) error {
	return run(ctx, p.bundle, "expectText", edit)
}

// Paste appends edit.Insert.
func (p *Page) Paste(ctx context.Context, edit Edit) error { return run(ctx, p.bundle, "paste", edit) }

// SelectEverything selects the editor's text.
func (p *Page) SelectEverything(ctx context.Context, edit Edit) error {
	return run(ctx, p.bundle, "selectEverything", edit)
}

// ExpectErase guards a press of Backspace.
func (p *Page) ExpectErase(ctx context.Context, edit Edit) error {
	return run(ctx, p.bundle, "expectErase", edit)
}

// WritingIn returns the open chat's title if the user may be in mid-sentence there, or "".
//
// Deprecated: the page itself refuses to move the focus while the user types.
func (p *Page) WritingIn(ctx context.Context) (string, error) {
	return call[string](ctx, p.bundle, "writingIn", nil)
}

// Activity returns a value that changes while the user types or moves between chats.
//
// Deprecated: see WritingIn.
func (p *Page) Activity(ctx context.Context) (string, error) {
	return call[string](ctx, p.bundle, "readActivity", nil)
}
