// Package export writes one archived chat as one file, to hand to someone.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/dashboard"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Formats are the formats, each named as its files end.
var Formats = []string{"html", "md", "json", "csv"}

// MaxEmbedded is the size of the largest attachment that an HTML file holds. Larger ones are only named.
const MaxEmbedded = 16 << 20

const minuteLayout = "2006-01-02 15:04"

// Options choose what is written.
type Options struct {
	Format string
	// NoFiles keeps attachments out of an HTML file. The other formats never hold them.
	NoFiles bool
}

// Report counts what was written.
type Report struct {
	Messages int `json:"messages"`
	// Deleted counts the messages among them whose senders deleted them.
	Deleted int `json:"deleted"`
	// Files are attachments that the export holds. FilesLeftOut are those that the archive kept and it only names.
	Files        int `json:"files"`
	FilesLeftOut int `json:"filesLeftOut"`
}

// An encoder writes one format, a message at a time. Only HTML is given the content of files.
type encoder interface {
	Add(record *archive.Record, file []byte) error
	Close() error
}

// Write streams the chat to out.
func Write(ctx context.Context, out io.Writer, chat *lookup.Chat, options Options) (report Report, _ error) {
	buffered := bufio.NewWriter(out)
	format, err := newEncoder(buffered, chat, options.Format)
	if err != nil {
		return report, err
	}
	for record, err := range chat.Records(ctx) {
		var file []byte
		if err == nil && options.Format == "html" && !options.NoFiles {
			file, err = readSmallFile(chat, record.File)
		}
		if err == nil {
			err = format.Add(&record, file)
		}
		if err != nil {
			return report, err
		}
		report.count(&record, file != nil)
	}
	return report, errors.Join(format.Close(), buffered.Flush())
}

func newEncoder(out io.Writer, chat *lookup.Chat, format string) (encoder, error) {
	switch format {
	case "html":
		return dashboard.NewDocument(out, chat, about(chat))
	case "md":
		return newMarkdown(out, chat)
	case "json":
		return newJSON(out, chat)
	case "csv":
		return newCSV(out, chat)
	}
	return nil, fmt.Errorf("there is no format %q", format)
}

func (r *Report) count(record *archive.Record, embedded bool) {
	r.Messages++
	if record.Deleted {
		r.Deleted++
	}
	if embedded {
		r.Files++
	} else if record.File.Kept() {
		r.FilesLeftOut++
	}
}

// readSmallFile returns nil for a file that is too large or that the archive does not have.
func readSmallFile(chat *lookup.Chat, kept *archive.File) ([]byte, error) {
	if !kept.Kept() || kept.Size > MaxEmbedded {
		return nil, nil
	}
	file, err := chat.Open(kept)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(file)
	return content, errors.Join(err, file.Close())
}

func about(chat *lookup.Chat) string {
	return fmt.Sprintf("Messages from %s to %s. Times are in %s.", cmp.Or(chat.Since, string(chat.First), "the start"), cmp.Or(chat.Until, string(chat.Last), "the end"), chat.ZoneName)
}
