package dashboard

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
)

// keyLifetime bounds the use of a cookie that another local server has seen.
const keyLifetime = 30 * 24 * time.Hour

// loadKey returns the secret from which sessions are made, and makes a new one if it is missing or old.
func loadKey(stateDir string) (key []byte, _ error) {
	path, fresh := filepath.Join(stateDir, "dashboard.key"), []byte(rand.Text())
	err := durable.Locked(context.Background(), path+".lock", func() error {
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) || err == nil && (info.Size() < int64(len(fresh)) || time.Since(info.ModTime()) > keyLifetime) {
			key = fresh
			return durable.ReplaceLocked(path, key)
		}
		key, err = os.ReadFile(path)
		return err
	})
	return key, err
}
