package whatsapp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/mediafile"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// MaxDownloadBytes is above WhatsApp's own limit of 2 GB.
const MaxDownloadBytes = 4 << 30

// Download is a message's file, saved.
type Download struct {
	mediafile.File
	MediaType string
	// Album is the number of pictures, when several share the row.
	Album  int
	Source store.Source
}

var mediaTypes = []string{"image", "video", "audio", "document", "sticker"}

// Download saves a message's file into dir. index chooses a picture of an album, from 0. It never
// plays a voice note, and opens the chat only if the store cannot serve. The wait for the file counts from the call's start.
func (c *Client) Download(ctx context.Context, address Address, messageID string, index int, dir string) (Download, error) {
	patience := c.config.Waits.MediaWait.Duration()
	deadline := time.Now().Add(patience)
	download, source, err := lookOr(ctx, c, address, func(v *view) (Download, error) {
		if history.IsSealed(messageID) {
			return Download{}, store.ErrOff // Only a row can be checked against such an id.
		}
		message, row, err := v.findWithAlbum(ctx, messageID)
		if err == nil {
			err = checkHasFile(history.TypeOf(message), index, len(row))
		}
		if err != nil {
			return Download{}, err
		}
		if index > 0 {
			message = row[index]
		}
		request := store.FileRequest{Key: message.Key, MaxBytes: MaxDownloadBytes, AskPhone: true, Wait: max(time.Until(deadline), min(patience, leastFetchTime))}
		file, err := v.saveFile(ctx, message, request, dir, message.Media+"-"+message.ID)
		return Download{File: file, MediaType: message.Media, Album: len(row)}, err
	}, func() (Download, error) {
		return c.downloadFromRow(ctx, address, messageID, index, dir, deadline)
	})
	download.Source = source
	return download, err
}

func checkHasFile(kind string, index, pictures int) error {
	if !slices.Contains(mediaTypes, kind) {
		return failure.New(failure.MediaUnsupported, "That message is of type %s and has no file. Files come with: %s.", kind, strings.Join(mediaTypes, ", "))
	}
	if index >= max(pictures, 1) {
		return failure.New(failure.InvalidArgument, "albumItem is %d, but that message has %d.", index+1, max(pictures, 1))
	}
	return nil
}

// findWithAlbum returns a message and, if it is in an album, all the pictures of that.
func (v *view) findWithAlbum(ctx context.Context, id string) (*store.Message, history.StoredRow, error) {
	message, pageID, err := history.FindStored(ctx, v.page, v.chat.PageIDs, id)
	if err != nil {
		return nil, nil, err
	}
	if message == nil {
		return nil, nil, history.ErrNotStored(id)
	}
	album, err := history.AlbumOf(ctx, v.page, pageID, message)
	if len(album) > 0 && album[0].Album == message.ID {
		message = album[0]
	}
	return message, album, err
}

// saveFile saves a message's file under its own name or, if it has none, under stem.
func (v *view) saveFile(ctx context.Context, message *store.Message, request store.FileRequest, dir, stem string) (file mediafile.File, _ error) {
	err := store.FetchFile(ctx, v.page, request, func(content io.Reader) (err error) {
		file, err = mediafile.Save(dir, cmp.Or(message.Filename, stem), message.Filename == "", func(to io.Writer) error {
			_, err := io.Copy(to, content)
			return err
		})
		return err
	})
	return file, explainFetch(err)
}

// explainFetch words the reasons for which a file did not come. The cause stays in the chain.
func explainFetch(err error) error {
	switch {
	case errors.Is(err, wait.ErrTimeout):
		return failure.New(failure.MediaNotLoaded, "The file has not come yet (%w). WhatsApp goes on fetching it: repeat the same call to get it. "+
			"If it never comes, it may have expired, or the phone may be offline.", err)
	case errors.Is(err, store.ErrNotDelivered):
		return failure.New(failure.MediaNotLoaded, "%w. Check the connection and the phone, and try again.", err)
	case errors.Is(err, store.ErrExpired):
		return failure.New(failure.MediaNotLoaded, "Retrying will not help: %w, and the phone no longer has it. The sender has to send it anew.", err).With("expired", true)
	case errors.Is(err, store.ErrNoMessage):
		return failure.New(failure.MessageNotFound, "Nothing was saved: %w.", err)
	case errors.Is(err, store.ErrViewOnce), errors.Is(err, store.ErrNoFile), errors.Is(err, store.ErrTooLarge):
		return failure.New(failure.MediaUnsupported, "Nothing was saved: %w.", err)
	}
	return err
}
