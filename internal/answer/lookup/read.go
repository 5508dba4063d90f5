package lookup

import (
	"context"
	"iter"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
)

// Read returns the messages of a period, oldest first. It uses Group, Since,
// Until, Sender, To, Type, Latest, Limit and Cursor. With a period alone it reads
// only the period's files, so its cost does not depend on the archive's age.
func (l *Library) Read(ctx context.Context, request Request) (Page, error) {
	from, err := request.parseCursor("read")
	if err != nil {
		return Page{}, err
	}
	q, err := l.resolve(request)
	if err != nil {
		return Page{}, err
	}
	var messages []Message
	if request.Sender+request.To+request.Type == "" && !request.Latest {
		messages, err = q.readFiles(ctx, request, from)
	} else {
		err = q.withIndex(ctx, func(view *search.View) error {
			filter, err := q.filter(view, request, from)
			if err == nil {
				filter.NewestFirst = request.Latest
				messages, err = q.find(view, filter, request, from)
			}
			return err
		})
	}
	page := q.newPage(request, from, messages)
	if page.backwards = request.Latest; page.backwards {
		slices.Reverse(page.Messages)
	}
	return page, err
}

func (q *resolvedRequest) readFiles(ctx context.Context, request Request, from cursor.Cursor) ([]Message, error) {
	period := q.period
	if resume := q.archive.Time(from.Position); from.Position != 0 && resume.After(period.Since) {
		period.Since = resume
	}
	var messages []Message
	at := from.At(0, 0)
	err := q.inTimeOrder(ctx, period, func(slug string, record *archive.Record) bool {
		if at.Skip++; record.TS != at.Position {
			at = from.At(record.TS, 0)
		}
		if at.Position != from.Position || at.Skip >= from.Skip {
			messages = append(messages, q.message(slug, record))
			messages[len(messages)-1].at = at
		}
		return !request.exceedsLimit(len(messages))
	})
	return messages, err
}

// inTimeOrder merges the files of the request's groups, until visit returns false.
func (q *resolvedRequest) inTimeOrder(ctx context.Context, period archive.Period, visit func(slug string, record *archive.Record) bool) error {
	type stream struct {
		slug string
		next func() (archive.Record, error, bool)
		head archive.Record
	}
	var streams []*stream
	damaged := search.DamagedDays{}
	defer q.addUnreadable(damaged)
	advance := func(s *stream) error {
		head, err, more := s.next()
		if s.head = head; !more {
			streams = slices.DeleteFunc(streams, func(other *stream) bool { return other == s })
		}
		return err
	}
	for _, group := range q.groups {
		next, stop := iter.Pull2(q.archive.Read(group.Slug, period, func(day archive.Day) { damaged[day] = append(damaged[day], group.Slug) }))
		defer stop()
		streams = append(streams, &stream{slug: group.Slug, next: next})
		if err := advance(streams[len(streams)-1]); err != nil {
			return err
		}
	}
	for len(streams) > 0 && ctx.Err() == nil {
		oldest := slices.MinFunc(streams, func(a, b *stream) int { return int(a.head.TS - b.head.TS) })
		if !visit(oldest.slug, &oldest.head) {
			break
		}
		if err := advance(oldest); err != nil {
			return err
		}
	}
	return ctx.Err()
}
