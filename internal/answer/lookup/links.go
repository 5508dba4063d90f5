package lookup

import (
	"context"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/cursor"
)

// Link is one sharing of a web address.
type Link struct {
	// URL is as its sender wrote it, so it may have no scheme. It never has one other than http or https.
	URL       string  `json:"url"`
	Group     string  `json:"group"`
	Author    *string `json:"author"`
	Time      string  `json:"time"`
	Date      string  `json:"date"`
	TS        int64   `json:"ts"`
	MessageID string  `json:"messageId"`
	// Text is what the message says beside its links: its start, or the part that matched.
	Text string `json:"text,omitempty"`
	// Slug is the group's folder.
	Slug string `json:"-"`

	at cursor.Cursor
}

// LinkPage is a list of links, or a part of one.
type LinkPage struct {
	Scope
	Count      int    `json:"count"`
	NextCursor string `json:"nextCursor,omitempty"`
	Links      []Link `json:"links"`
}

// Keep leaves all but count links to the next page.
func (p *LinkPage) Keep(count int) {
	if count < len(p.Links) {
		p.NextCursor, p.Links, p.Count = p.Links[count].at.String(), p.Links[:count], count
	}
}

// Links returns the links that were shared, newest first. It uses Group, Since,
// Until, Sender, Limit, Cursor, and Query, which also matches parts of words.
func (l *Library) Links(ctx context.Context, request Request) (LinkPage, error) {
	query, err := parseQuery(request.Query)
	if err != nil {
		return LinkPage{}, err
	}
	query.Partial = true
	from, err := request.parseCursor("links")
	if err != nil {
		return LinkPage{}, err
	}
	q, err := l.resolve(request)
	if err != nil {
		return LinkPage{}, err
	}
	links := []Link{}
	err = q.withIndex(ctx, func(view *search.View) error {
		filter, err := q.filter(view, request, from)
		if err != nil {
			return err
		}
		filter.Query, filter.LinksOnly, filter.NewestFirst = query, true, true
		links = links[:0]
		return view.Find(filter, func(hit search.Hit) bool {
			for turn, link := range linksOf(q.message(hit.Slug, &hit.Record), request.Query) {
				if link.at = from.At(hit.Position, int64(turn)); hit.Position != from.Position || link.at.Skip >= from.Skip {
					links = append(links, link)
				}
			}
			return !request.exceedsLimit(len(links))
		})
	})
	page := LinkPage{Scope: q.scope, Count: len(links), Links: links}
	if request.exceedsLimit(len(links)) {
		page.Keep(request.Limit)
	}
	return page, err
}

// linksOf returns the links of a message that was found by the typed words, if any.
func linksOf(m Message, typed string) []Link {
	const maxCaption = 120
	var caption strings.Builder
	end := 0
	for start, address := range weblink.All(m.Text) {
		caption.WriteString(m.Text[end:start])
		end = start + len(address)
	}
	if end == 0 {
		return nil
	}
	text := strings.Join(strings.Fields(caption.String()+m.Text[end:]), " ")
	text = Excerpt(text, partsMatched(typed, text), maxCaption)
	var links []Link
	for _, address := range bestMatches(weblink.List(m.Text), typed) {
		links = append(links, Link{URL: address, Group: m.Group, Author: m.Author, Time: m.Time, Date: m.Date, TS: m.TS, MessageID: m.ID, Text: text, Slug: m.Slug})
	}
	return links
}

// bestMatches keeps, of one message's links, those that hold most of the typed words.
// When the words stand only beside the links, that is all of them.
func bestMatches(addresses []string, typed string) []string {
	var best []string
	most := 0
	for _, address := range addresses {
		held := 0
		for word := range strings.FieldsSeq(typed) {
			if len(partsMatched(word, address)) > 0 {
				held++
			}
		}
		if held > most {
			best, most = nil, held
		}
		if held == most {
			best = append(best, address)
		}
	}
	return best
}

func partsMatched(typed, text string) []search.Range {
	if typed == "" {
		return nil
	}
	query := search.ParseQuery(typed)
	query.Partial = true
	return query.Highlights(text)
}
