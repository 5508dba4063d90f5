// Package attachments keeps the files of archived messages. A wanted file is noted
// on disk with its message, and fetched later, so that no text waits for one.
package attachments

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// lotSize is how many files a new message's file may have to wait for, and how many a killed process looks at again.
const lotSize = 20

// Options say which files are kept.
type Options struct {
	Kinds    config.FileKinds
	MaxBytes int64
	// Retry is the wait after a file's second failure. It doubles with each further one.
	Retry time.Duration
}

// Keeper is safe for one goroutine that notes files and one that calls Fetch.
type Keeper struct {
	Options
	archive *archive.Archive
	writer  *archive.Writer
	queue   coverage.FileQueue
	// A file gets one short try in the first lane, and all later ones in the second, where it holds up no new file.
	first, second lane
	// noting keeps a lot from being fetched before its messages are stored.
	noting sync.Mutex
}

// New touches no file.
func New(into *archive.Archive, writer *archive.Writer, options Options) *Keeper {
	return &Keeper{
		Options: options, archive: into, writer: writer, queue: coverage.FileQueue{Archive: into},
		first: lane{news: make(chan struct{}, 1)}, second: lane{retries: true, news: make(chan struct{}, 1)},
	}
}

// Assess returns the files to fetch for a batch that was made of these messages.
// In the batch it marks those that will never be fetched.
func (k *Keeper) Assess(batch archive.Batch, messages []store.Message) (files []coverage.WantedFile, _ error) {
	kept := func(message store.Message) bool { return k.Kinds.Include(message.Media, message.Voice) }
	if !slices.ContainsFunc(messages, kept) {
		return nil, nil
	}
	group, _, err := k.archive.Groups.Find(batch.Chat)
	if err != nil || !k.archive.Groups.WantsAllOf(group, batch.Chat) {
		return nil, err
	}
	for i, message := range messages {
		switch file := cmp.Or(message.Attachment, &store.Attachment{}); {
		case !kept(message):
		case message.ViewOnce:
			batch.Records[i].File = &archive.File{State: archive.FileViewOnce}
		case file.Size > k.MaxBytes:
			batch.Records[i].File = &archive.File{State: archive.FileTooLarge, Size: file.Size}
		default:
			files = append(files, coverage.WantedFile{
				ChatID: batch.Chat.ID, MsgID: message.ID, TS: message.TS, Key: message.Key,
				Media: message.Media, Voice: message.Voice, SHA256: file.SHA256, Size: file.Size,
			})
		}
	}
	return files, nil
}

// Note queues files and then stores their messages, in that order, so that a crash between the two loses no file.
// The messages are stored even if the queue cannot be written.
func (k *Keeper) Note(files []coverage.WantedFile, storeMessages func() error) (err error) {
	if len(files) == 0 {
		return storeMessages()
	}
	k.noting.Lock()
	defer k.noting.Unlock()
	var lots []coverage.Lot
	for part := range slices.Chunk(files, lotSize) {
		lot, addErr := k.queue.Add(part, time.Now(), 0)
		if err = addErr; err != nil {
			break
		}
		lots = append(lots, lot)
	}
	if err := storeMessages(); err != nil {
		// The messages will be offered again, and their files with them.
		for _, lot := range lots {
			err = errors.Join(err, k.queue.Remove(lot))
		}
		return err
	}
	k.first.wake()
	return err
}
