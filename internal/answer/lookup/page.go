package lookup

import (
	"slices"
	"unicode/utf8"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
)

// Page is a list of messages, or a part of one.
type Page struct {
	Scope
	Count      int    `json:"count"`
	NextCursor string `json:"nextCursor,omitempty"`
	// Partial says that no message has the query's whole words, so parts of words were matched.
	Partial  bool      `json:"partialWords,omitempty"`
	Messages []Message `json:"messages"`

	query search.Query
	// backwards marks pages that go back in time, though each is oldest first.
	backwards bool
}

// newPage takes messages in the order of paging, with at most one more than the limit.
func (q *resolvedRequest) newPage(request Request, from cursor.Cursor, messages []Message) Page {
	page := Page{Scope: q.scope, Count: len(messages), Messages: messages}
	if len(messages) == 0 {
		page.Messages = []Message{}
		return page
	}
	first := &messages[0]
	if first.at == from.At(from.Position, from.Skip) && 0 < from.Offset && from.Offset < int64(len(first.Text)) {
		first.Text, first.Continued, first.at = first.Text[from.Offset:], true, from
	}
	if request.exceedsLimit(len(messages)) {
		page.Keep(request.Limit)
	}
	return page
}

// Highlights returns the parts of a message's text that the search matched.
func (p Page) Highlights(text string) []search.Range { return p.query.Highlights(text) }

// InPagingOrder returns the messages with those first that Keep would keep.
func (p Page) InPagingOrder() []Message {
	if !p.backwards {
		return p.Messages
	}
	messages := slices.Clone(p.Messages)
	slices.Reverse(messages)
	return messages
}

// Keep leaves all but count messages to the next page.
func (p *Page) Keep(count int) {
	left := len(p.Messages) - count
	if left <= 0 {
		return
	}
	if p.backwards {
		p.NextCursor, p.Messages = p.Messages[left-1].at.String(), p.Messages[left:]
	} else {
		p.NextCursor, p.Messages = p.Messages[count].at.String(), p.Messages[:count]
	}
	p.Count = count
}

// KeepText leaves to the next page all but about size bytes of the text of the page's only message.
func (p *Page) KeepText(size int) {
	m := &p.Messages[0]
	if size = max(size, utf8.UTFMax); len(m.Text) <= size {
		return
	}
	end := cutPoint(m.Text, size)
	for end == 0 { // A link is in the way, and stays whole.
		if size *= 2; size >= len(m.Text) {
			return
		}
		end = cutPoint(m.Text, size)
	}
	next := m.at
	next.Offset += int64(end)
	m.Text, m.Truncated, p.NextCursor = m.Text[:end], true, next.String()
}
