package dashboard

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

const (
	// A page of a day ends at whichever comes first.
	pageMessages = 300
	pageBytes    = 512 << 10
	quoteBytes   = 300
)

// A conversation is a day's messages and gaps, in pages.
type conversation struct {
	messages []lookup.Message
	// starts holds the index of each page's first message.
	starts []int
	// gaps is keyed by the index of the first message after the gap began.
	gaps map[int][]coverage.Gap
	byID map[string]int
	zone *time.Location
}

func newConversation(all []lookup.Message, gaps []coverage.Gap, zone *time.Location) conversation {
	c := conversation{messages: all, starts: []int{0}, gaps: map[int][]coverage.Gap{}, byID: make(map[string]int, len(all)), zone: zone}
	size := 0
	for i := range all {
		if i-c.starts[len(c.starts)-1] == pageMessages || size >= pageBytes {
			c.starts, size = append(c.starts, i), 0
		}
		size += len(all[i].Text)
		if id := all[i].MsgID; id != "" {
			c.byID[id] = i
		}
	}
	for _, gap := range gaps {
		at := sort.Search(len(all), func(i int) bool { return all[i].TS > gap.From.Unix() })
		c.gaps[at] = append(c.gaps[at], gap)
	}
	return c
}

func (c conversation) pages() int { return len(c.starts) }

// find returns the message with an anchor and the number of its page, or nil and 0.
func (c conversation) find(name string) (*lookup.Message, int) {
	at := slices.IndexFunc(c.messages, func(m lookup.Message) bool { return anchor(m.TS, m.ID) == name })
	if at < 0 {
		return nil, 0
	}
	return &c.messages[at], sort.SearchInts(c.starts, at+1)
}

// page returns the entries of a page, counted from 1.
func (c conversation) page(number int) []entry {
	first, end := c.starts[number-1], len(c.messages)
	if number < c.pages() {
		end = c.starts[number]
	}
	var entries []entry
	addGaps := func(before int) {
		for _, gap := range c.gaps[before] {
			entries = append(entries, entry{Gap: &gap})
		}
	}
	link := func(i int) string {
		m := &c.messages[i]
		if first <= i && i < end {
			return "#" + anchor(m.TS, m.ID)
		}
		return messageURL(m.Slug, m.Date, m.TS, m.ID)
	}
	for i := first; i < end; i++ {
		addGaps(i)
		m := &c.messages[i]
		e := newEntry(m, c.zone)
		e.Follows = i > first && len(c.gaps[i]) == 0 && follows(&c.messages[i-1], m)
		if m.ReplyTo != nil {
			e.Quote = c.quote(m, link)
		}
		entries = append(entries, e)
	}
	if end == len(c.messages) {
		addGaps(end)
	}
	return entries
}

// quote leads to the message that a reply answers. One of another day is looked for only when it is asked for.
func (c conversation) quote(reply *lookup.Message, link func(int) string) *quote {
	q := &quote{Author: reply.ReplyTo.Author, Text: reply.ReplyTo.Text}
	if at, found := c.byID[reply.ReplyTo.ID]; found {
		original := c.messages[at]
		q.Author, q.Text = cmp.Or(q.Author, original.Who()), cmp.Or(q.Text, lookup.Clip(original.Text, quoteBytes), original.Label())
		q.URL = link(at)
	} else {
		q.URL = address(dayURL(reply.Slug, archive.Day(reply.Date)), "quotedBy", anchor(reply.TS, reply.ID))
	}
	return q
}
