package lookup

import (
	"cmp"
	"context"
	"iter"
	"os"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Chat is one group in a period, to be read whole. Unlike a Page it cuts nothing and needs no index.
type Chat struct {
	archive.Group
	// Since and Until are the period as Scope writes it.
	Since, Until string
	Zone         *time.Location
	ZoneName     string
	// Gaps are all that touch the period, oldest first. They have no reasons, which can name other chats.
	Gaps []coverage.Gap

	request *resolvedRequest
}

// Chat uses Group, which it needs, Since and Until.
func (l *Library) Chat(request Request) (*Chat, error) {
	if request.Group == "" {
		return nil, failure.New(failure.InvalidArgument, "Name a chat.")
	}
	q, err := l.resolve(request)
	if err != nil {
		return nil, err
	}
	chat := &Chat{Group: q.groups[0], Since: q.scope.Since, Until: q.scope.Until, Zone: l.archive.Zone(), ZoneName: q.scope.Coverage.Zone, request: q}
	report, err := coverage.Of(l.archive, q.period, chat.Group)
	days, daysErr := l.archive.Days.Summaries(chat.Slug)
	for _, gap := range report.Gaps {
		chat.Gaps = append(chat.Gaps, coverage.Gap{From: gap.From, To: gap.To})
	}
	for _, day := range days {
		if gap := coverage.DamagedDay(day.Day, chat.Zone); day.Damaged && q.period.Overlaps(gap.From, gap.To) {
			chat.Gaps = append(chat.Gaps, coverage.Gap{From: gap.From, To: gap.To})
		}
	}
	slices.SortStableFunc(chat.Gaps, func(a, b coverage.Gap) int { return a.From.Compare(b.From) })
	return chat, cmp.Or(err, daysErr)
}

// Records yields the messages as they are stored, oldest first. It ends after an error.
func (c *Chat) Records(ctx context.Context) iter.Seq2[archive.Record, error] {
	return func(yield func(archive.Record, error) bool) {
		read := int64(0)
		for record, err := range c.request.archive.Read(c.Slug, c.request.period) {
			if read++; read%1000 == 0 {
				progress.Report(ctx, "Reading the chat", read, 0)
			}
			if err = cmp.Or(err, context.Cause(ctx)); !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// Message is one of the Records as the tools and the dashboard show it.
func (c *Chat) Message(record *archive.Record) Message { return c.request.message(c.Slug, record) }

// Open opens the kept file of one of the Records.
func (c *Chat) Open(file *archive.File) (*os.File, error) {
	return c.request.archive.Files.Open(file.SHA256)
}
