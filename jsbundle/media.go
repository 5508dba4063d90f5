package jsbundle

import (
	"context"
	"encoding/base64"
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
)

// Blob is a file that a bundle holds in the page.
type Blob struct {
	Size int64 `json:"size"`

	holder *bundle
}

// Read returns up to length bytes from offset.
func (b Blob) Read(ctx context.Context, offset, length int64) ([]byte, error) {
	encoded, err := call[string](ctx, b.holder, "readBlob", map[string]int64{"offset": offset, "length": length})
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(encoded)
}

func (b *Blob) heldBy(holder *bundle) *Blob {
	if b != nil {
		b.holder = holder
	}
	return b
}

// Media is the state of a row's picture, video or sound.
type Media struct {
	Blob      *Blob `json:"blob"`
	Unfetched bool  `json:"unfetched"`
	Pending   bool  `json:"pending"`
	Pictures  int   `json:"pictures"`
}

// HoldMedia keeps the file that a row shows, if it is loaded. It stays readable
// after the row has scrolled away and its URL has been revoked.
func (p *Page) HoldMedia(ctx context.Context, message *Message, index int) (Media, error) {
	media, err := call[Media](ctx, p.bundle, "holdMedia", Control{Message: message, Index: index})
	media.Blob = media.Blob.heldBy(p.bundle)
	return media, err
}

// ReleaseBlob lets go of what HoldMedia holds.
func (p *Page) ReleaseBlob(ctx context.Context) error { return run(ctx, p.bundle, "releaseBlob", nil) }

// Capture catches files in the main world, with js/entries/capture.ts.
type Capture struct {
	page   *bundle
	frames *cdp.Frames
	inside map[cdp.Session]*bundle
}

func captureBundle(session cdp.Session, scripts *Scripts) *bundle {
	return &bundle{session: session, scripts: scripts, entry: "capture", world: cdp.MainWorld}
}

// CatchDownload takes the page's next download away from the browser. Release the result.
func CatchDownload(ctx context.Context, session cdp.Session, scripts *Scripts) (*Capture, error) {
	capture := &Capture{page: captureBundle(session, scripts), inside: map[cdp.Session]*bundle{}}
	return capture, run(ctx, capture.page, "catchDownload", nil)
}

// CatchPreview also catches the next file that is posted to a viewer's frame.
func (c *Capture) CatchPreview(ctx context.Context) error {
	source, err := c.page.scripts.source(c.page.entry)
	if err == nil {
		c.frames, err = c.page.session.AttachFrames(ctx, source+`.dispatch("catchPreview")`)
	}
	return err
}

// Caught returns the file, or nil while there is none.
func (c *Capture) Caught(ctx context.Context) (*Blob, error) {
	if blob, err := call[*Blob](ctx, c.page, "caught", nil); blob != nil || err != nil || c.frames == nil {
		return blob.heldBy(c.page), err
	}
	frames, err := c.frames.Sessions()
	if err != nil {
		return nil, err
	}
	for _, frame := range frames {
		if c.inside[frame] == nil {
			c.inside[frame] = captureBundle(frame, c.page.scripts)
		}
		blob, err := call[*Blob](ctx, c.inside[frame], "caught", nil)
		// A frame that is navigating is asked again at the next call.
		if blob != nil || (err != nil && !errors.Is(err, cdp.ErrContextGone)) {
			return blob.heldBy(c.inside[frame]), err
		}
	}
	return nil, nil
}

// Release gives downloads back to the browser and lets go of the file.
func (c *Capture) Release(ctx context.Context) error {
	err := run(ctx, c.page, "release", nil)
	if c.frames == nil {
		return err
	}
	for _, frame := range c.inside {
		if gone := run(ctx, frame, "release", nil); !errors.Is(gone, cdp.ErrContextGone) {
			err = errors.Join(err, gone)
		}
	}
	return errors.Join(err, c.frames.Close(ctx))
}
