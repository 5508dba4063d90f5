package dashboard

import (
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
)

// pauseSeconds is the silence after which a sender is named again.
const pauseSeconds = 15 * 60

// An entry is a message or a gap.
type entry struct {
	Gap *coverage.Gap
	*lookup.Message

	Anchor, URL string
	Quote       *quote
	Mine        bool
	// Follows marks a message that continues its sender's previous one.
	Follows bool
	// Source is the address of the message's file, if that can be had. An Embedded one holds the file itself.
	Source   template.URL
	Embedded bool

	split func(string) []textRun
	zone  *time.Location
}

type quote struct{ Author, Text, URL string }

func newEntry(m *lookup.Message, zone *time.Location) entry {
	e := entry{
		Message: m, Anchor: anchor(m.TS, m.ID), URL: messageURL(m.Slug, m.Date, m.TS, m.ID), Mine: nullable.Value(m.Direction) == "out",
		split: func(text string) []textRun { return splitRuns(text, nil) }, zone: zone,
	}
	if m.File.Kept() {
		e.Source = template.URL(fileURL(m))
	}
	return e
}

func follows(previous, m *lookup.Message) bool {
	return previous.Type != "system" && previous.Who() == m.Who() && previous.AuthorID == m.AuthorID && m.TS-previous.TS < pauseSeconds
}

// Split prepares one of the message's texts for the template.
func (e entry) Split(text string) []textRun { return e.split(text) }

// Caption is the message's text, without the last lines where they only repeat the details that are drawn under it.
func (e entry) Caption() string {
	if e.Poll == nil && e.Event == nil && e.Location == nil && e.Contacts == nil {
		return e.Text
	}
	repeated, lines := lookup.Message{Details: e.Details}.Texts(), strings.Split(e.Text, "\n")
	for len(lines) > 0 && slices.Contains(repeated, strings.TrimPrefix(lines[len(lines)-1], "- ")) {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "\n")
}

// Moment writes Unix seconds in the archive's zone.
func (e entry) Moment(ts int64) string { return moment(time.Unix(ts, 0).In(e.zone)) }

// Attachment names what the message carries beside its text.
func (e entry) Attachment() string { return attachment(e.Type, e.Voice) }

// Player names the element that shows the message's file, if any does.
func (e entry) Player() string {
	if e.Source == "" {
		return ""
	}
	if player := playerOf(e.File.Type); player != "video" || e.Type != "audio" {
		return player
	}
	return "audio" // The content of an MP4 or WebM file does not tell that it has only sound.
}

// SaveAs is the name for the message's file.
func (e entry) SaveAs() string { return fileName(e.Message) }

var absences = map[archive.FileState]string{
	archive.FileKept: "Not included", archive.FileMissing: "Not in the export", archive.FileExpired: "Expired on WhatsApp",
	archive.FileTooLarge: "Too large to keep", archive.FileViewOnce: "View once, never kept",
}

// Absence says why the message's file cannot be had, where that is known.
func (e entry) Absence() string {
	if e.File == nil || e.Source != "" {
		return ""
	}
	return absences[e.File.State]
}
