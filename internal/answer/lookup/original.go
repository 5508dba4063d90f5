package lookup

import (
	"context"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Original finds the message that a reply answers: by its id or, where an import
// or a sweep did not tell that, as the latest earlier one that the quote fits.
func (l *Library) Original(ctx context.Context, reply Message) (original Message, found bool, _ error) {
	q, err := l.resolve(Request{Group: reply.Slug + "/"})
	if err != nil || reply.ReplyTo == nil {
		return Message{}, false, err
	}
	quote := *reply.ReplyTo
	quote.Text = singleSpaced(strings.TrimSuffix(quote.Text, "…"))
	// A sweep knows only the minute of a reply, so the original's time may be a little later.
	earlier := search.Filter{NewestFirst: true, Period: archive.Period{Until: l.archive.Time(reply.TS + 60)}}
	err = q.withIndex(ctx, func(view *search.View) error {
		found = false
		return view.Find(earlier, func(hit search.Hit) bool {
			isNamed := quote.ID != "" && hit.MsgID == quote.ID
			mayBeMeant := quote.ID == "" || hit.LocalID != ""
			if isNamed || mayBeMeant && !found && hit.MsgID+hit.LocalID != reply.MsgID+reply.LocalID && quote.fits(&hit.Record) {
				original, found = q.message(hit.Slug, &hit.Record), true
			}
			return !isNamed && (!found || quote.ID != "")
		})
	})
	return original, found, err
}

// fits reports whether a quote could be of a record. Sources name people differently and cut long
// quotes, so a long text needs only to begin alike. A short one must be equal, and of the same person.
func (q Quote) fits(r *archive.Record) bool {
	const distinctive = 30
	for _, text := range []string{singleSpaced(r.Body), singleSpaced(r.Filename)} {
		if len(q.Text) >= distinctive && strings.HasPrefix(text, q.Text) || q.Text != "" && text == q.Text && q.isBy(r) {
			return true
		}
	}
	return false
}

func (q Quote) isBy(r *archive.Record) bool {
	return q.Author == "" || q.Author == r.Author() || q.Author == "You" && r.Mine()
}

func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }
