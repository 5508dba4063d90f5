package whatsapp

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The types that WhatsApp shows inline. It refuses others under "Photos & videos".
var inlineTypes = []string{"image/jpeg", "image/png", "video/mp4"}

// attach puts a file and its caption into the preview.
func (c *composition) attach(ctx context.Context, message Outgoing) error {
	kind, err := mimetype.DetectFile(message.File)
	if err != nil {
		return err
	}
	item := control("attachDocument")
	if !message.AsDocument && slices.Contains(inlineTypes, kind.String()) {
		item = control("attachPicture")
	}
	if err := c.click(ctx, control("attach")); err != nil {
		return err
	}
	defer c.tidy(ctx, "close the menu", c.closeMenu)
	err = c.conn.ChooseFile(ctx, message.File, c.pageWait(), func() error { return c.click(ctx, item) })
	if errors.Is(err, cdp.ErrNoChooser) {
		return errOutdated("the attach menu opened no file chooser")
	}
	if err != nil {
		return err
	}
	c.attached = true
	progress.Report(ctx, "Waiting for the file's preview", 0, 0)
	if _, err := patiently(ctx, c.config.Waits.MediaWait.Duration(), func() (string, error) { return c.page.EditorText(ctx, jsbundle.Caption) }); err != nil {
		return err
	}
	return c.fill(ctx, jsbundle.Caption, message.Text)
}

// discardAttachment closes a preview of ours that is still open.
func (c *composition) discardAttachment(ctx context.Context, ours string) error {
	if !c.attached {
		return nil
	}
	if err := c.prepare(ctx); err != nil {
		return err
	}
	caption, err := c.page.EditorText(ctx, jsbundle.Caption)
	if tag := jsbundle.TagOf(err); tag == jsbundle.Absent || tag == jsbundle.Moved {
		return nil
	}
	if err != nil {
		return err
	}
	// What the user typed meanwhile has become part of the caption.
	if theirs := strings.TrimPrefix(caption, ours); theirs != "" {
		c.leftover.Draft += theirs
		if err := c.note(); err != nil {
			return err
		}
	}
	if err := c.click(ctx, control("closePreview")); err != nil {
		return err
	}
	return wait.Until(ctx, c.pageWait(), "the preview to close", func() (bool, error) {
		asked, err := c.page.IsPresent(ctx, control("confirmDialog"))
		if err == nil && asked {
			err = c.click(ctx, control("confirmDialog"))
		}
		if err != nil {
			return false, err
		}
		open, err := c.page.IsPresent(ctx, control("closePreview"))
		return !open, err
	})
}
