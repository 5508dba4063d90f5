package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/mediafile"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// MaxDownloadBytes is above WhatsApp's own limit of 2 GB.
	MaxDownloadBytes = 4 << 30
	chunkBytes       = 1 << 20
)

// Download is a message's file, saved.
type Download struct {
	mediafile.File
	MediaType string
	// Album is the number of pictures, when several share the row.
	Album int
}

var mediaTypes = []string{"image", "video", "audio", "document", "sticker"}

// Download saves a message's file into dir. index chooses a picture of an
// album, from 0. It never plays a voice note.
func (c *Client) Download(ctx context.Context, address Address, messageID string, index int, dir string) (Download, error) {
	return run(ctx, c, operation{effect: opensChat, chat: address}, func(w *window) (Download, error) {
		row, err := w.history.Reveal(ctx, messageID)
		if err != nil {
			return Download{}, err
		}
		message := row.Message
		if !slices.Contains(mediaTypes, message.Type) {
			return Download{}, failure.New(failure.MediaUnsupported, "That message is of type %s and has no file. Files come with: %s.", message.Type, strings.Join(mediaTypes, ", "))
		}
		download := Download{MediaType: message.Type, Album: row.Album}
		if index >= max(row.Album, 1) {
			return Download{}, failure.New(failure.InvalidArgument, "albumItem is %d, but that message has %d.", index+1, max(row.Album, 1))
		}
		err = w.fetch(ctx, message, index, func(blob jsbundle.Blob) (err error) {
			if blob.Size > MaxDownloadBytes {
				return failure.New(failure.MediaUnsupported, "The file has %d bytes; the limit is %d.", blob.Size, int64(MaxDownloadBytes))
			}
			name := cmp.Or(message.Filename, message.Type+"-"+row.BareID)
			download.File, err = mediafile.Save(dir, name, message.Filename == "", func(file io.Writer) error { return copyBlob(ctx, file, blob) })
			return err
		})
		if errors.Is(err, wait.ErrTimeout) {
			return Download{}, failure.New(failure.MediaNotLoaded, "WhatsApp did not deliver the file within %s. It may have expired, or the network may be slow. Try again, or ask the sender to send it anew.", w.session.Waits.MediaWait.Duration())
		}
		return download, err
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
func (w *window) fetch(ctx context.Context, message *jsbundle.Message, index int, save func(jsbundle.Blob) error) error {
	if message.Type != "document" {
		blob, err := w.fileInRow(ctx, message, index)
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
	err = w.awaitFile(ctx, func() (_ bool, err error) {
		blob, err = capture.Caught(ctx)
		return blob != nil, err
	})
	if err != nil {
		return err
	}
	return save(*blob)
}

func (w *window) awaitFile(ctx context.Context, done func() (bool, error)) error {
	return wait.Until(ctx, w.session.Waits.MediaWait.Duration(), "the file", func() (bool, error) {
		progress.Report(ctx, "Waiting for WhatsApp to fetch the file", 0, 0)
		return done()
	})
}

// fileInRow returns the file that the row itself holds, fetching it if need
// be, or nil if only the menu has it.
func (w *window) fileInRow(ctx context.Context, message *jsbundle.Message, index int) (blob *jsbundle.Blob, err error) {
	fetchButton := control.FetchMedia.Of(message).At(index)
	asked := false
	err = w.awaitFile(ctx, func() (bool, error) {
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
