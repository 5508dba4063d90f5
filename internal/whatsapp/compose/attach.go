package compose

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The types that WhatsApp shows inline. It refuses others under "Photos & videos".
var inlineTypes = []string{"image/jpeg", "image/png", "video/mp4"}

// attach puts a file and its caption into the preview.
func (c *composition) attach(ctx context.Context, message Outgoing) error {
	s := c.parts.Session
	kind, err := mimetype.DetectFile(message.File)
	if err != nil {
		return err
	}
	item := control.AttachDocument
	if !message.AsDocument && slices.Contains(inlineTypes, kind.String()) {
		item = control.AttachPicture
	}
	c.leftover.Attaching = true
	if err := c.record(message.typed()); err != nil {
		return err
	}
	if err := s.Do(ctx, "claimPreview", map[string]string{"name": filepath.Base(message.File)}); err != nil {
		return err
	}
	if err := s.Click(ctx, control.Attach); err != nil {
		return err
	}
	defer session.CleanUp(ctx, "close the menu", s.CloseMenu)
	err = s.Conn.ChooseFile(ctx, message.File, s.PageWait(), func() error { return s.Click(ctx, item) })
	if errors.Is(err, fs.ErrPermission) {
		return failure.New(failure.InvalidArgument, "The browser cannot read %s, so nothing was sent. A Snap or Flatpak browser sees neither /tmp nor hidden folders: "+
			"copy the file to a folder such as ~/Downloads that is in WA_MCP_SEND_DIRS.", message.File)
	}
	if errors.Is(err, cdp.ErrNoChooser) {
		return session.Moved("the attach menu opened no file chooser")
	}
	if err != nil {
		return err
	}
	progress.Report(ctx, "Waiting for the file's preview", 0, 0)
	caption := s.Editor(jsbundle.Caption)
	if _, err := caption.Text(ctx, s.Waits.MediaWait.Duration()); err != nil {
		return err
	}
	if ours, err := s.Has(ctx, control.OurPreview); !ours {
		return cmp.Or(err, session.Moved("the user has attached a file too"))
	}
	return caption.Fill(ctx, message.typed())
}

// discardPreview closes the preview if it holds our file and nothing else, and reports whether it did.
func (c *composition) discardPreview(ctx context.Context) (bool, error) {
	s := c.parts.Session
	if ours, err := s.Has(ctx, control.OurPreview); !ours {
		return false, err
	}
	if err := s.AwaitIdleUser(ctx); err != nil {
		return false, err
	}
	caption, err := s.Page.EditorText(ctx, jsbundle.Caption)
	if err != nil {
		return false, err
	}
	behind, err := c.parts.View(ctx)
	if err != nil {
		return false, err
	}
	// The caption begins as a copy of the text box behind it, and holds what the user typed meanwhile.
	theirs := behind.Text
	if typed := strings.Replace(caption, c.leftover.Text, "", 1); !strings.HasPrefix(behind.Text, typed) {
		theirs += strings.TrimPrefix(typed, behind.Text)
	}
	if !strings.HasSuffix(c.leftover.Draft, theirs) {
		c.leftover.Draft += theirs
	}
	// Some builds keep a discarded caption as the draft, and others the text that was behind it.
	if err := c.record(caption, behind.Text); err != nil {
		return false, err
	}
	if err := c.markNotTaken(); err != nil {
		return false, err
	}
	if asked, err := s.Has(ctx, control.ConfirmDiscard); err != nil {
		return false, err
	} else if !asked {
		if err := s.Click(ctx, control.CloseOurPreview.With(caption)); err != nil {
			return false, err
		}
	}
	return true, wait.Until(ctx, s.PageWait(), "the preview to close", func() (bool, error) {
		if err := s.Closer(control.ConfirmDiscard)(ctx); err != nil {
			return false, err
		}
		open, err := s.Has(ctx, control.OurPreview)
		return !open, err
	})
}

// DiscardLeftPreview closes a preview that a killed process left open, and restores the draft that it had cleared.
func (c Composer) DiscardLeftPreview(ctx context.Context) error {
	if ours, err := c.Session.Has(ctx, control.OurPreview); !ours {
		return err
	}
	view, err := c.Session.Page.Window(ctx)
	if err != nil {
		return err
	}
	var chat chatlist.Target
	chat.Name = nullable.Value(view.OpenChat)
	if err := c.Session.Page.PinChat(ctx, chat.Name); err != nil {
		return err
	}
	_, err = c.begin(ctx, chat)
	return err
}
