package search

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A readDay is a day's content, with the stamp that it had just before. The zero value is a day that was not read.
type readDay struct {
	stamp string
	log   archive.DayLog
}

// readAhead decodes days on another processor while those before them are written.
// The channel gives one value for each day, or is closed if they are too few to gain anything.
func readAhead(ctx context.Context, source *archive.Archive, days []groupDay) <-chan readDay {
	const few, ahead = 8, 2
	read := make(chan readDay, ahead)
	if len(days) < few {
		close(read)
		return read
	}
	go func() {
		defer close(read)
		for _, at := range days {
			var next readDay
			// After an error the index reads the day itself, and reports it.
			if file, err := source.Days.File(at.slug, at.day); err == nil {
				if log, err := source.Days.Read(at.slug, at.day); err == nil {
					next = readDay{file.Stamp, log}
				}
			}
			select {
			case read <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	return read
}
