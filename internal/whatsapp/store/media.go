package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"log/slog"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Why a message's file cannot be had. Only after ErrNotDelivered can another try help.
var (
	ErrNoMessage    = errors.New("this device no longer has the message")
	ErrNoFile       = errors.New("the message has no file")
	ErrViewOnce     = errors.New("the file may be viewed only once, on the phone")
	ErrTooLarge     = errors.New("the file is too large")
	ErrExpired      = errors.New("the file has expired")
	ErrNotDelivered = errors.New("WhatsApp did not deliver the file") //nolint:staticcheck // It starts with a proper name.
)

const (
	partBytes = 1 << 20
	// askEvery is well below the time after which a call without an answer drops the connection.
	askEvery       = 2 * time.Second
	releaseTimeout = 3 * time.Second
)

// FileRequest names a message's file.
type FileRequest struct {
	// Key is the message's whole key, as the store reports it.
	Key      string `json:"key"`
	MaxBytes int64  `json:"maxBytes"`
	// AskPhone has the user's phone upload a file again that the server no longer has.
	AskPhone bool `json:"askPhone"`
	// Wait is the time that the page gets to fetch the file.
	Wait time.Duration `json:"-"`
}

// TimeFor is a Wait that lets a file of this size come over a slow line.
func TimeFor(size int64) time.Duration {
	const slowBytesPerSecond = 100_000
	return time.Minute + time.Duration(size/slowBytesPerSecond)*time.Second
}

type fileOutcome struct {
	State  string `json:"state"`
	Detail string `json:"detail"`
	Size   int64  `json:"size"`
	SHA256 []byte `json:"sha256"`
}

func (o fileOutcome) err(request FileRequest) error {
	switch o.State {
	case "ready":
		return nil
	case "no-message":
		return ErrNoMessage
	case "no-file":
		return ErrNoFile
	case "view-once":
		return ErrViewOnce
	case "too-large":
		return fmt.Errorf("%w: it has %d bytes, and the limit is %d", ErrTooLarge, o.Size, request.MaxBytes)
	case "expired":
		return ErrExpired
	}
	return fmt.Errorf("%w: %s", ErrNotDelivered, o.Detail)
}

// FetchFile has the page fetch a message's file, and hands it to save. It opens no chat. The reader
// holds a megabyte at a time, and fails in place of ending if the bytes are not those that were sent.
// After wait.ErrTimeout the page goes on fetching for some minutes, and the same call picks that up.
func FetchFile(ctx context.Context, page *jsbundle.Page, request FileRequest, save func(io.Reader) error) (err error) {
	var outcome fileOutcome
	err = wait.Until(ctx, request.Wait, "the file", func() (bool, error) {
		progress.Report(ctx, "Waiting for WhatsApp to fetch the file", 0, 0)
		limited, cancel := context.WithTimeout(ctx, min(askEvery, request.Wait))
		defer cancel()
		outcome, err = jsbundle.CallStore[fileOutcome](limited, page, "fetchFile", request)
		if errors.Is(err, context.DeadlineExceeded) {
			return false, nil
		}
		return true, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return err
	}
	defer ReleaseFile(ctx, page, request.Key)
	if err != nil {
		return err
	}
	if err := outcome.err(request); err != nil {
		return err
	}
	return save(&fileReader{ctx: ctx, page: page, key: request.Key, file: outcome, digest: sha256.New()})
}

// ReleaseFile ends a fetch that ran out of time. If the page cannot be reached, it ends by itself later.
func ReleaseFile(ctx context.Context, page *jsbundle.Page, key string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	if _, err := jsbundle.CallStore[struct{}](ctx, page, "releaseFile", map[string]string{"key": key}); err != nil {
		slog.Debug("could not release a file in the page", "error", err)
	}
}

type fileReader struct {
	ctx  context.Context
	page *jsbundle.Page
	key  string
	file fileOutcome

	offset int64
	unread []byte
	digest hash.Hash
}

func (r *fileReader) Read(into []byte) (int, error) {
	if len(r.unread) == 0 {
		if err := r.nextPart(); err != nil {
			return 0, err
		}
	}
	n := copy(into, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *fileReader) nextPart() error {
	if r.offset == r.file.Size {
		if !bytes.Equal(r.digest.Sum(nil), r.file.SHA256) {
			return fmt.Errorf("%w: its digest is not the one that the message states", ErrNotDelivered)
		}
		return io.EOF
	}
	progress.Report(r.ctx, "Saving the file", r.offset, r.file.Size)
	part, err := jsbundle.CallStore[[]byte](r.ctx, r.page, "readFile", map[string]any{"key": r.key, "offset": r.offset, "length": partBytes})
	if err != nil {
		return err
	}
	if int64(len(part)) != min(partBytes, r.file.Size-r.offset) {
		return io.ErrUnexpectedEOF
	}
	r.digest.Write(part)
	r.unread, r.offset = part, r.offset+int64(len(part))
	return nil
}
