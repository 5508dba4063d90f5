package cdp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
)

// ErrNoChooser means that the page opened no file chooser.
var ErrNoChooser = errors.New("no file chooser opened")

// ChooseFile runs open, which must make the page show a file chooser within
// wait, and answers that chooser with path. The user sees no dialog.
// The error is fs.ErrPermission if the browser cannot read the file.
func (s Session) ChooseFile(ctx context.Context, path string, wait time.Duration, open func() error) (err error) {
	opened := make(chan page.EventFileChooserOpened, 1)
	defer listen(s, page.FileChooserOpened, func(event page.EventFileChooserOpened) {
		if len(opened) == 0 {
			opened <- event
		}
	})()
	if err := errors.Join(s.checkReadable(ctx, path), do(ctx, s, page.Enable, page.EnableParams{})); err != nil {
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

// fileInput is an input that is in no document.
const fileInput = `Object.assign(document.createElement("input"), {type: "file", read() { return this.files[0].stream().getReader().read().then(() => {}) }})`

// checkReadable has the browser read the start of a file. A confined browser
// takes any path, and hands the page a broken file for one that it cannot open.
func (s Session) checkReadable(ctx context.Context, path string) error {
	input, err := s.Install(ctx, "file-check", fileInput)
	if err != nil {
		return err
	}
	if err := do(ctx, s, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: input.id}); err != nil {
		return err
	}
	if err = input.Call(ctx, nil, "read"); errors.Is(err, ErrScript) {
		return fmt.Errorf("the browser cannot read %s: %w (%w)", path, fs.ErrPermission, err)
	}
	return err
}
