package importer

import (
	"context"
	"errors"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

// enoughShared is how many different minutes with an equal text prove two chats
// to be one. A single one may have been forwarded to both.
const enoughShared = 3

type textAt struct {
	minute int64
	text   string
}

var errEnough = errors.New("enough messages were compared")

// sharesMessages reports whether an export is of the chat in a folder: they have
// several texts in common, or all the texts of one of them.
func sharesMessages(ctx context.Context, into *archive.Archive, group archive.Group, export *chatexport.Export) (bool, error) {
	var (
		day                archive.Day
		stored             map[textAt]bool
		minutes            = map[int64]bool{}
		exported, inCommon int
	)
	err := export.Entries(ctx, "Comparing", func(entry chatexport.Entry) error {
		if entry.Notice || entry.Media != "" || entry.Body == "" {
			return nil
		}
		if next := archive.DayOf(into.Time(entry.TS)); next != day {
			log, err := into.Days.Read(group.Slug, next)
			if err != nil {
				return err
			}
			day, stored = next, map[textAt]bool{}
			for _, r := range log.Records {
				stored[textAt{r.TS / 60, r.Body}] = true
			}
		}
		if exported++; stored[textAt{entry.TS / 60, entry.Body}] {
			inCommon, minutes[entry.TS/60] = inCommon+1, true
		}
		if len(minutes) == enoughShared {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return true, nil
	}
	if err != nil || inCommon == 0 || inCommon == exported {
		return inCommon > 0, err
	}
	for r, err := range into.Read(group.Slug, archive.Period{}) {
		if !r.System && r.Media == "" && r.Body != "" {
			inCommon--
		}
		if err != nil || inCommon < 0 {
			return false, err
		}
	}
	return true, nil
}
