package session

import (
	"context"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// EditorWait is how long a text box gets to show what it was given.
const EditorWait = 2 * time.Second

// Editor is one of the page's text boxes. Each step names the text that the box
// must hold, and fails with jsbundle.Moved if someone has changed it.
type Editor struct {
	session *Session
	name    jsbundle.Editor
}

// Editor returns a text box by its name.
func (s *Session) Editor(name jsbundle.Editor) Editor { return Editor{s, name} }

// Text waits for the box and returns what it holds.
func (e Editor) Text(ctx context.Context, limit time.Duration) (string, error) {
	return RetryWhileAbsent(ctx, limit, func() (string, error) { return e.session.Page.EditorText(ctx, e.name) })
}

// ChangedText returns the box's text once it is no longer before, or before if it stays so.
func (e Editor) ChangedText(ctx context.Context, before string) (text string, err error) {
	err = wait.Until(ctx, EditorWait, "the editor", func() (bool, error) {
		text, err = e.session.Page.EditorText(ctx, e.name)
		return text != before, err
	})
	return text, wait.UnlessTimeout(err)
}

// Focus puts the caret into the empty box.
func (e Editor) Focus(ctx context.Context) error {
	s := e.session
	if err := s.Retry(ctx, func() error { return s.Page.Focus(ctx, jsbundle.Edit{Editor: e.name}) }); err != nil {
		return err
	}
	// The editor learns of a selection from an event that comes later.
	return s.Page.NextFrame(ctx)
}

// Erase empties a box that holds text.
func (e Editor) Erase(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	s, edit := e.session, jsbundle.Edit{Editor: e.name, Text: text}
	if err := ctx.Err(); err != nil {
		return err
	}
	// Text left selected would be lost to the user's next key.
	ctx = context.WithoutCancel(ctx)
	err := s.Retry(ctx, func() error {
		err := s.Page.SelectEverything(ctx, edit)
		if err == nil {
			err = s.Page.NextFrame(ctx)
		}
		if err == nil {
			err = s.Page.ExpectErase(ctx, edit)
		}
		if err != nil {
			return err
		}
		return s.Guarded(ctx, func() error { return s.Conn.Press(ctx, cdp.Backspace) })
	})
	if err != nil {
		return err
	}
	left, err := e.ChangedText(ctx, text)
	if err == nil && left != "" {
		return Moved("the box could not be emptied")
	}
	return err
}

// Type appends insert to a focused box that holds text, as a keyboard would.
func (e Editor) Type(ctx context.Context, text, insert string) error {
	s := e.session
	if err := s.Page.ExpectText(ctx, jsbundle.Edit{Editor: e.name, Text: text, Insert: insert}); err != nil {
		return err
	}
	return s.Guarded(ctx, func() error { return s.Conn.InsertText(context.WithoutCancel(ctx), insert) })
}

// Paste is Type for text that must stay as it is, with its line breaks and emoticons.
func (e Editor) Paste(ctx context.Context, text, insert string) error {
	return e.session.Page.Paste(ctx, jsbundle.Edit{Editor: e.name, Text: text, Insert: insert})
}

// Fill puts text into the empty box at once, and checks it.
func (e Editor) Fill(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	insert := e.Paste
	if e.name == jsbundle.Search {
		insert = e.Type // A plain input ignores a made-up paste.
	}
	err := e.session.Retry(ctx, func() error {
		if err := e.Focus(ctx); err != nil {
			return err
		}
		return insert(ctx, "", text)
	})
	if err != nil {
		return err
	}
	switch got, err := e.ChangedText(ctx, ""); {
	case err != nil || got == text:
		return err
	case got == "":
		return failure.New(failure.InputNotFound, "WhatsApp's text box did not take the text. Nothing was sent. Try again; if it keeps failing, ask the user to run `whatsapp-mcp verify`.")
	case strings.Contains(got, text):
		return Moved("someone typed in the same box")
	}
	return Moved("the box did not hold exactly the text that was given")
}
