package coverage

import (
	"fmt"
	"os"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const (
	queueFolder = "files"
	// lotName holds all that is needed to choose a lot without opening it.
	lotName = "%019d-%d-%d.json"
)

// FileQueue is the attachments that the archive wants and has not fetched yet. They
// wait in small lots, a file each, so that adding to a long queue costs one short write.
type FileQueue struct{ Archive *archive.Archive }

// WantedFile is one message's attachment.
type WantedFile struct {
	ChatID string `json:"chatId"`
	MsgID  string `json:"msgId"`
	TS     int64  `json:"ts"`
	// Key is the page's name for the message.
	Key    string `json:"key"`
	Media  string `json:"media"`
	Voice  bool   `json:"voice,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
	Size   int64  `json:"size,omitempty"`
}

// Lot is some wanted files that are due together.
type Lot struct {
	Due time.Time
	// Tries is how often they have failed.
	Tries, Count int
}

type lotDocument struct {
	disk.Versioned
	Files []WantedFile `json:"files"`
}

func (q FileQueue) path(lot Lot) string {
	return q.Archive.Path(disk.CaptureFolder, queueFolder, fmt.Sprintf(lotName, lot.Due.UnixNano(), lot.Tries, lot.Count))
}

// Add stores a lot.
func (q FileQueue) Add(files []WantedFile, due time.Time, tries int) (Lot, error) {
	// A coarse clock gives two lots one time.
	for lot := (Lot{due, tries, len(files)}); ; lot.Due = lot.Due.Add(1) {
		taken, err := disk.StampOf(q.path(lot))
		if err != nil {
			return lot, err
		}
		if taken.Missing() {
			return lot, disk.Save(q.path(lot), lotDocument{disk.Current, files})
		}
	}
}

// Lots lists the queue in the order in which it is due.
func (q FileQueue) Lots() (lots []Lot, _ error) {
	entries, err := os.ReadDir(q.Archive.Path(disk.CaptureFolder, queueFolder))
	for _, entry := range entries {
		var (
			lot Lot
			due int64
		)
		// Other names are those of temporary files.
		if _, err := fmt.Sscanf(entry.Name(), lotName, &due, &lot.Tries, &lot.Count); err == nil {
			lot.Due = time.Unix(0, due)
			lots = append(lots, lot)
		}
	}
	return lots, disk.UnlessMissing(err)
}

// Files reads a lot.
func (q FileQueue) Files(lot Lot) ([]WantedFile, error) {
	var document lotDocument
	err := disk.Load(q.path(lot), &document)
	return document.Files, err
}

// Remove takes a lot out of the queue.
func (q FileQueue) Remove(lot Lot) error { return disk.UnlessMissing(os.Remove(q.path(lot))) }
