package coverage

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

const removalsFile = "removed.json"

type removalsDocument struct {
	disk.Versioned
	Chats map[string]int64 `json:"chats"`
}

// Removals returns, by chat id, the Unix time at which each removed chat was last taken out of the archive.
func Removals(a *archive.Archive) (map[string]int64, error) {
	document := removalsDocument{Chats: map[string]int64{}}
	err := disk.Load(a.Path(disk.CaptureFolder, removalsFile), &document)
	return document.Chats, err
}

// RecordRemoval keeps the tap and the backfill from storing again what a group has had until now.
func RecordRemoval(ctx context.Context, a *archive.Archive, group archive.Group) error {
	return disk.Exclusively(ctx, a.Dir(), func() error {
		removals, err := Removals(a)
		if err != nil {
			return err
		}
		for _, id := range group.ChatIDs {
			removals[id] = a.Now().Unix()
		}
		return disk.Save(a.Path(disk.CaptureFolder, removalsFile), removalsDocument{disk.Current, removals})
	})
}
