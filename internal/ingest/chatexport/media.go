package chatexport

import (
	"path"
	"strings"
)

const unknownMedia = "unknown"

func kindOfPlaceholder(text string) string {
	if len(text) <= maxPhrase {
		for _, kind := range []string{"sticker", "video", "audio", "contact", "document", "image"} {
			if mentions(kind, text) {
				return kind
			}
		}
	}
	return ""
}

func kindOfFile(name string) string {
	if strings.HasPrefix(name, "DOC-") {
		return "document"
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".webp", ".was":
		return "sticker"
	case ".jpg", ".jpeg", ".png", ".heic":
		return "image"
	case ".mp4", ".mov", ".3gp", ".gif":
		return "video"
	case ".opus", ".m4a", ".mp3", ".aac", ".ogg", ".amr", ".wav":
		return "audio"
	case ".vcf":
		return "contact"
	}
	return "document"
}
