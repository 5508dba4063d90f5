package disk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

// Versioned is embedded in each of the archive's JSON documents.
type Versioned struct {
	Version int `json:"version"`
}

// Current is the format that this program reads and writes.
var Current = Versioned{1}

func (v Versioned) version() int { return v.Version }

// Load reads a JSON document. If the file is missing, its Version stays 0.
func Load(path string, document interface{ version() int }) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return UnlessMissing(err)
	}
	err = json.Unmarshal(bytes.TrimPrefix(content, []byte("\uFEFF")), document)
	if document.version() > Current.Version {
		return fmt.Errorf("%s has format version %d, and this program knows %d: upgrade whatsapp-mcp", path, document.version(), Current.Version)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged; restore it from a backup or delete it: %w", path, err)
	}
	return nil
}

// Save writes a JSON document atomically.
func Save(path string, document any) error {
	content, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	return Replace(path, append(content, '\n'))
}
