// Package outbox remembers what a send has begun, so that any process can
// finish or undo it: text left in a composer, and messages that may have gone.
package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

const formatVersion = 1

// Outbox is two small files in the state folder.
type Outbox struct {
	dir     string
	answers answers
}

// New touches nothing until the first call.
func New(stateDir string) *Outbox { return &Outbox{dir: stateDir} }

type file[E any] struct {
	Version int `json:"version"`
	Entries []E `json:"entries"`
}

func load[E any](path string) ([]E, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var stored file[E]
	if err := json.Unmarshal(content, &stored); err != nil {
		return nil, fmt.Errorf("%s is damaged, so a repeat cannot be told from a new message; check the chats, then delete the file: %w", path, err)
	}
	if stored.Version != formatVersion {
		return nil, fmt.Errorf("%s has format version %d, and this release reads version %d", path, stored.Version, formatVersion)
	}
	return stored.Entries, nil
}

func update[E any](path string, change func([]E) []E) error {
	return updateWith(path, change, durable.ReplaceLocked)
}

func updateWith[E any](path string, change func([]E) []E, write func(path string, content []byte) error) error {
	// Most writers hold the window lock, but Answered does not.
	return durable.Locked(context.Background(), filepath.Join(filepath.Dir(path), "outbox.lock"), func() error {
		entries, err := load[E](path)
		if err != nil {
			return err
		}
		content, err := json.Marshal(file[E]{Version: formatVersion, Entries: change(entries)})
		if err != nil {
			return err
		}
		return write(path, content)
	})
}
