package whatsapp

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/mediafile"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	chunkBytes     = 1 << 20
	leastFetchTime = 5 * time.Second
)

// downloadFromRow opens the chat, and takes the file from the row, the PDF viewer or the message's menu.
func (c *Client) downloadFromRow(ctx context.Context, address Address, messageID string, index int, dir string, deadline time.Time) (Download, error) {
	return run(ctx, c, operation{effect: opensChat, chat: address}, func(w *window) (Download, error) {
		place, err := w.history.Locate(ctx, messageID)
		if err != nil {
			return Download{}, err
		}
		row, err := place.Reveal(ctx)
		if err != nil {
			return Download{}, err
		}
		message, index := row.Message, cmp.Or(index, place.Picture)
		if err := checkHasFile(message.Type, index, row.Album); err != nil {
			return Download{}, err
		}
		download := Download{MediaType: message.Type, Album: row.Album}
		// Opening the chat and finding the row may have taken all the time.
		if least := time.Now().Add(min(leastFetchTime, w.session.Waits.MediaWait.Duration())); deadline.Before(least) {
			deadline = least
		}
		err = w.fetch(ctx, message, index, deadline, func(blob jsbundle.Blob) (err error) {
			if blob.Size > MaxDownloadBytes {
				return failure.New(failure.MediaUnsupported, "The file has %d bytes; the limit is %d.", blob.Size, int64(MaxDownloadBytes))
			}
			name := cmp.Or(message.Filename, message.Type+"-"+row.BareID)
			download.File, err = mediafile.Save(dir, name, message.Filename == "", func(file io.Writer) error { return copyBlob(ctx, file, blob) })
			return err
		})
		return download, explainFetch(err)
	})
}

func copyBlob(ctx context.Context, file io.Writer, blob jsbundle.Blob) error {
	for offset := int64(0); offset < blob.Size; offset += chunkBytes {
		progress.Report(ctx, "Saving the file", offset, blob.Size)
		chunk, err := blob.Read(ctx, offset, chunkBytes)
		if err != nil {
			return err
		}
		if int64(len(chunk)) != min(chunkBytes, blob.Size-offset) {
			return io.ErrUnexpectedEOF
		}
		if _, err := file.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

// fetch finds a message's file in the page and calls save with it.
func (w *window) fetch(ctx context.Context, message *jsbundle.Message, index int, deadline time.Time, save func(jsbundle.Blob) error) error {
	if message.Type != "document" {
		blob, err := w.fileInRow(ctx, message, index, deadline)
		if err != nil {
			return err
		}
		if blob != nil {
			defer session.CleanUp(ctx, "release the file", w.session.Page.ReleaseBlob)
			return save(*blob)
		}
	}
	// Some builds download a PDF instead of showing it, so downloads are caught for every kind of file.
	capture, err := jsbundle.CatchDownload(ctx, w.session.Conn.Session, w.session.Browser.Scripts)
	if err != nil {
		return err
	}
	opened := false
	defer session.CleanUp(ctx, "close the viewer", func(ctx context.Context) error {
		if !opened {
			return nil
		}
		return w.session.EscapeFrom(ctx, control.Viewer)
	})
	defer session.CleanUp(ctx, "stop catching files", capture.Release)
	if !strings.EqualFold(filepath.Ext(message.Filename), ".pdf") {
		err = w.session.ChooseFromMenu(ctx, message, control.DownloadItem)
	} else if err = capture.CatchPreview(ctx); err == nil {
		err = w.session.Click(ctx, control.Document.Of(message))
		opened = err == nil
	}
	if err != nil {
		return err
	}
	var blob *jsbundle.Blob
	err = awaitFile(ctx, deadline, func() (_ bool, err error) {
		blob, err = capture.Caught(ctx)
		return blob != nil, err
	})
	if err != nil {
		return err
	}
	return save(*blob)
}

func awaitFile(ctx context.Context, deadline time.Time, done func() (bool, error)) error {
	return wait.Until(ctx, time.Until(deadline), "the file", func() (bool, error) {
		progress.Report(ctx, "Waiting for WhatsApp to fetch the file", 0, 0)
		return done()
	})
}

// fileInRow returns the file that the row itself holds, fetching it if need
// be, or nil if only the menu has it.
func (w *window) fileInRow(ctx context.Context, message *jsbundle.Message, index int, deadline time.Time) (blob *jsbundle.Blob, err error) {
	fetchButton := control.FetchMedia.Of(message).At(index)
	asked := false
	err = awaitFile(ctx, deadline, func() (bool, error) {
		media, err := w.session.Page.HoldMedia(ctx, message, index)
		if err == nil && index > 0 && index >= media.Pictures {
			err = failure.New(failure.MediaUnsupported, "The chat shows only the first %d pictures of this album. The user can save the others from WhatsApp.", media.Pictures)
		}
		if blob = media.Blob; err != nil || blob != nil {
			return true, err
		}
		if media.Unfetched && !asked {
			asked = true
			return false, w.session.Click(ctx, fetchButton)
		}
		picture := message.Type == "image" || message.Type == "sticker"
		return !picture && !media.Pending && !media.Unfetched, nil
	})
	return blob, err
}
