package cdp

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
)

// ErrNoChooser means that the page opened no file chooser.
var ErrNoChooser = errors.New("no file chooser opened")

// ChooseFile runs open, which must make the page show a file chooser within
// wait, and answers that chooser with path. The user sees no dialog.
func (s Session) ChooseFile(ctx context.Context, path string, wait time.Duration, open func() error) (err error) {
	opened := make(chan page.EventFileChooserOpened, 1)
	defer listen(s, page.FileChooserOpened, func(event page.EventFileChooserOpened) {
		if len(opened) == 0 {
			opened <- event
		}
	})()
	if err := do(ctx, s, page.Enable, page.EnableParams{}); err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, do(context.WithoutCancel(ctx), s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{}))
	}()
	if err := do(ctx, s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true}); err != nil {
		return err
	}
	if err := open(); err != nil {
		return err
	}
	select {
	case chooser := <-opened:
		return do(ctx, s, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, BackendNodeID: chooser.BackendNodeID})
	case <-time.After(wait):
		return ErrNoChooser
	case <-s.conn.done:
		return s.conn.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}
