package importer

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

// FileCounts counts the messages with an attachment, by what became of it.
type FileCounts struct {
	Kept int `json:"kept"`
	// Missing are named in the text, and are absent from the export or damaged.
	Missing  int `json:"missing"`
	TooLarge int `json:"tooLarge"`
	// Omitted are those that WhatsApp left out, as it does with all for "Without media".
	Omitted int `json:"omitted"`
}

// fileKeeper stores an export's files. Each is on disk before its message is offered.
type fileKeeper struct {
	files       *archive.Files
	attachments *chatexport.Attachments
	stored      map[*chatexport.Attachment]*archive.File
	counts      FileCounts
	damaged     tally
	// failure is why the archive took no more files. The text is imported all the same.
	failure error
}

func (k *fileKeeper) keep(ctx context.Context, entry chatexport.Entry, record *archive.Record) {
	if entry.Attachment == "" {
		switch entry.Media {
		case "image", "video", "audio", "document", "sticker", archive.MediaUnknown:
			k.counts.Omitted++
		}
		return
	}
	attachment := k.attachments.Take(entry)
	if record.File = k.stored[attachment]; record.File == nil {
		if record.File = k.store(ctx, attachment, entry.Line); record.File == nil {
			return
		}
		k.stored[attachment] = record.File
	}
	switch record.File.State {
	case archive.FileKept:
		k.counts.Kept++
	case archive.FileTooLarge:
		k.counts.TooLarge++
	default:
		k.counts.Missing++
	}
	if record.File.Kept() && record.Media == "contact" {
		var err error
		record.Contacts, err = k.contactsIn(record.File)
		k.failure = errors.Join(k.failure, err)
	}
}

// store returns nil once the archive has failed.
func (k *fileKeeper) store(ctx context.Context, attachment *chatexport.Attachment, line int) *archive.File {
	switch {
	case attachment == nil:
		return &archive.File{State: archive.FileMissing}
	case attachment.Size > archive.MaxFileSize:
		return &archive.File{State: archive.FileTooLarge, Size: attachment.Size}
	case k.failure != nil:
		return nil
	}
	content, err := attachment.Open()
	if err == nil {
		source := &watchedReader{reader: content}
		var file archive.File
		file, err = k.files.Put(ctx, source)
		if err = errors.Join(err, content.Close()); err == nil {
			return &file
		}
		if !source.failed {
			k.failure = err
			return nil
		}
	}
	k.damaged.add(line, err.Error())
	return &archive.File{State: archive.FileMissing}
}

// watchedReader tells a file that cannot be read from an archive that cannot be written.
type watchedReader struct {
	reader io.Reader
	failed bool
}

func (w *watchedReader) Read(buffer []byte) (int, error) {
	n, err := w.reader.Read(buffer)
	w.failed = err != nil && !errors.Is(err, io.EOF)
	return n, err
}

func (k *fileKeeper) contactsIn(cards *archive.File) ([]archive.Contact, error) {
	const enough = 1 << 20
	file, err := k.files.Open(cards.SHA256)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, enough))
	return chatexport.Contacts(string(text)), errors.Join(err, file.Close())
}

func (k *fileKeeper) warnings(textOnly bool) (warnings []string) {
	if textOnly && k.counts.Missing > 0 {
		warnings = append(warnings, "the text names files, which are kept only if you import the zip file or its folder")
	}
	if k.damaged.count > 0 {
		warnings = append(warnings, k.damaged.warning("files that cannot be read count as missing"))
	}
	if left := k.attachments.Left(); len(left) > 0 {
		warnings = append(warnings, fmt.Sprintf("files that no message names were not kept (%d, such as %.80q)", len(left), left[0]))
	}
	return warnings
}
