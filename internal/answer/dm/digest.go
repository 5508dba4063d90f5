package dm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// Digests sends a day's digest to the user's chat with themselves.
type Digests struct {
	StateDir  string
	Write     func(context.Context, archive.Day) (assistant.Answer, error)
	OwnChatID func(context.Context) (string, error)
	Send      func(context.Context, whatsapp.Outgoing) (whatsapp.Sent, error)
}

// A digest is the latest one. It is stored before it is sent, because a repeat must be the same message to count as one.
type digest struct {
	Version int         `json:"version"`
	Day     archive.Day `json:"day"`
	// Text is empty once it has been sent.
	Text string `json:"text,omitempty"`
}

// SendOnce sends nothing if that day's digest, or a later one, has gone, or if the archive is empty.
func (d Digests) SendOnce(ctx context.Context, day archive.Day) (sent bool, err error) {
	if err := os.MkdirAll(d.StateDir, 0o700); err != nil {
		return false, err
	}
	path := filepath.Join(d.StateDir, "digest.json")
	err = durable.Locked(ctx, filepath.Join(d.StateDir, "digest.lock"), func() error {
		latest, err := loadDigest(path)
		if err == nil && latest.Day < day {
			latest, err = d.prepare(ctx, day, path)
		}
		if err != nil || latest.Day != day || latest.Text == "" {
			return err
		}
		// This is asked at every try. Without the store, an id would find any chat that is titled with its number.
		ownID, err := d.OwnChatID(ctx)
		if err != nil {
			return err
		}
		receipt, err := d.Send(ctx, whatsapp.Outgoing{To: whatsapp.Address{Name: ownID}, Text: latest.Text, Key: "digest:" + string(day)})
		if err != nil {
			return err
		}
		sent = !receipt.Duplicate
		return digest{Version: formatVersion, Day: day}.save(path)
	})
	if err != nil {
		return sent, fmt.Errorf("send the digest of %s: %w", day, err)
	}
	return sent, nil
}

func (d Digests) prepare(ctx context.Context, day archive.Day, path string) (digest, error) {
	answer, err := d.Write(ctx, day)
	if err != nil || !answer.Answered {
		return digest{}, err
	}
	next := digest{Version: formatVersion, Day: day, Text: replyPrefix + " " + answer.Text}
	return next, next.save(path)
}

func loadDigest(path string) (stored digest, _ error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return digest{}, nil
	}
	if err != nil {
		return digest{}, err
	}
	if err := json.Unmarshal(content, &stored); err != nil {
		return digest{}, fmt.Errorf("%s is damaged; delete it: %w", path, err)
	}
	return stored, checkVersion(path, stored.Version)
}

func (d digest) save(path string) error {
	content, err := json.Marshal(d)
	if err != nil {
		return err
	}
	return durable.ReplaceLocked(path, content)
}
