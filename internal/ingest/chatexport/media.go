package chatexport

import (
	"cmp"
	"path"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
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

// takeKind returns the kind of media that a placeholder stands for, and notes what else it tells.
func takeKind(entry *Entry, placeholder string) string {
	if placeholder == "<Media omitted>" || strings.HasSuffix(placeholder, ">") && mentions("media", placeholder) {
		return unknownMedia
	}
	if mentions("once", placeholder) {
		entry.extra().File = &record.File{State: record.FileViewOnce}
	}
	switch {
	case mentions("voice", placeholder):
		entry.extra().Voice = true
		return "audio"
	case mentions("place", placeholder):
		return "location"
	}
	return cmp.Or(kindOfPlaceholder(placeholder), unknownMedia)
}

// isVoiceFile goes by the names that Android and iPhone give voice notes.
func isVoiceFile(name string) bool {
	return strings.HasSuffix(name, ".opus") && (strings.HasPrefix(name, "PTT-") || strings.Contains(name, "-AUDIO-"))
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
