package archive

import (
	"encoding/json"
	"fmt"
	"os"
)

// versioned starts each of the archive's JSON documents.
type versioned struct {
	Version int `json:"version"`
}

var currentVersion = versioned{formatVersion}

func (v versioned) version() int { return v.Version }

// loadJSON leaves document alone when the file is missing.
func loadJSON(path string, document interface{ version() int }) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return unlessMissing(err)
	}
	err = json.Unmarshal(withoutBOM(content), document)
	if document.version() > formatVersion {
		return fmt.Errorf("%s has format version %d, and this program knows %d: upgrade whatsapp-mcp", path, document.version(), formatVersion)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged; restore it from a backup or delete it: %w", path, err)
	}
	return nil
}

func saveJSON(path string, document any) error {
	content, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	return ReplaceFile(path, append(content, '\n'))
}
