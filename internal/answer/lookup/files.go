package lookup

import (
	"context"
	"io/fs"
	"os"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// TimeSlack is how far, in seconds, a message's time can move when a better source sees it.
const TimeSlack = 120

// OpenFile opens the attachment of a group's message at about ts. All chats share
// the archive's files, so only a message that may be shown can give access to one.
// Without such a message, or without the file, the error is fs.ErrNotExist.
func (l *Library) OpenFile(ctx context.Context, slug string, ts int64, digest string) (*os.File, Message, error) {
	q, err := l.resolve(Request{Group: slug + "/"})
	if err != nil {
		return nil, Message{}, err
	}
	var holder Message
	around := archive.Period{Since: l.archive.Time(ts - TimeSlack), Until: l.archive.Time(ts + TimeSlack)}
	err = q.withIndex(ctx, func(view *search.View) error {
		return view.Find(search.Filter{Period: around}, func(hit search.Hit) bool {
			if hit.Slug == slug && hit.File.Kept() && hit.File.SHA256 == digest {
				holder = q.message(hit.Slug, &hit.Record)
			}
			return holder.File == nil || holder.TS != ts
		})
	})
	if err != nil {
		return nil, Message{}, err
	}
	if holder.File == nil {
		return nil, Message{}, fs.ErrNotExist
	}
	file, err := l.archive.Files.Open(digest)
	return file, holder, err
}
