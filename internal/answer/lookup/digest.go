package lookup

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// Digest is a period in figures. Its lists hold the first few; the counts are of all.
type Digest struct {
	Scope
	// Count is the number of messages that people wrote. Notices are those that nobody did.
	Count       int `json:"count"`
	Notices     int `json:"notices"`
	PeopleCount int `json:"peopleCount"`
	// LinkCount counts each address once.
	LinkCount int `json:"linkCount"`
	// First and Last are the times of the oldest and newest message.
	First string `json:"first,omitempty"`
	Last  string `json:"last,omitempty"`
	// Media counts attachments by type.
	Media map[string]int `json:"media,omitempty"`
	// Groups is set when several were looked at. It and People are busiest first.
	Groups []Tally `json:"groups,omitempty"`
	People []Tally `json:"people"`
	// Links are newest first, each as it was first shared.
	Links []Link `json:"links"`
	// Top is the messages that drew most replies and reactions, with their texts shortened.
	Top []Message `json:"top"`
}

// Tally is the number of messages of a person or a group.
type Tally struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

const (
	digestListLength = 20
	digestTopLength  = 10
)

// Keep shortens each list to length.
func (d *Digest) Keep(length int) {
	d.Groups, d.People = d.Groups[:min(len(d.Groups), length)], d.People[:min(len(d.People), length)]
	d.Links, d.Top = d.Links[:min(len(d.Links), length)], d.Top[:min(len(d.Top), length)]
}

// Digest sums up a period from its files. It uses Group, Since and Until.
func (l *Library) Digest(ctx context.Context, request Request) (Digest, error) {
	q, err := l.resolve(request)
	if err != nil {
		return Digest{}, err
	}
	sum := digester{
		resolvedRequest: q, digest: Digest{Scope: q.scope, Media: map[string]int{}, Links: []Link{}, Top: []Message{}},
		senders: map[search.Sender]int{}, groups: map[string]int{}, links: map[string]bool{}, replies: map[replyTarget]int{},
	}
	if err := sum.eachRecord(ctx, sum.count); err != nil {
		return Digest{}, err
	}
	// Replies come after what they answer. A second pass avoids keeping every message in memory.
	if len(sum.replies) > 0 {
		sum.digest.Top = sum.digest.Top[:0]
		if err := sum.eachRecord(ctx, sum.rank); err != nil {
			return Digest{}, err
		}
	}
	return sum.result(), nil
}

type digester struct {
	*resolvedRequest
	digest      Digest
	first, last int64
	senders     map[search.Sender]int
	groups      map[string]int
	links       map[string]bool
	replies     map[replyTarget]int
}

// A replyTarget is what a reply answers: a message's id or, where that is not known, its author and text.
type replyTarget struct{ slug, id, author, text string }

func (d *digester) eachRecord(ctx context.Context, visit func(string, *archive.Record)) error {
	seen := int64(0)
	return d.inTimeOrder(ctx, d.period, func(slug string, record *archive.Record) bool {
		if seen++; seen%10_000 == 0 {
			progress.Report(ctx, "Reading the archive", seen, 0)
		}
		visit(slug, record)
		return true
	})
}

func (d *digester) count(slug string, r *archive.Record) {
	if r.System {
		d.digest.Notices++
		return
	}
	d.digest.Count++
	d.first, d.last = cmp.Or(d.first, r.TS), r.TS
	d.groups[slug]++
	if author := d.author(r); author != "" {
		d.senders[search.Sender{Slug: slug, ID: r.SenderID, Name: author, Mine: r.Mine()}]++
	}
	if r.Media != "" {
		d.digest.Media[Clip(r.Media, maxName)]++
	}
	if quote := r.ReplyTo; quote != nil && quote.MsgID != "" {
		d.replies[replyTarget{slug: slug, id: quote.MsgID}]++
	} else if quote != nil && quote.Body != "" {
		d.replies[replyTarget{slug: slug, author: quote.SenderName, text: quote.Body}]++
	}
	if len(weblink.List(r.Body)) > 0 {
		d.addLinks(linksOf(d.message(slug, r), ""))
	}
	d.addIfTop(slug, r, 0)
}

func (d *digester) addLinks(links []Link) {
	for _, link := range slices.Backward(links) {
		if !d.links[link.URL] {
			d.links[link.URL] = true
			d.digest.Links = slices.Insert(d.digest.Links[:min(len(d.digest.Links), digestListLength-1)], 0, link)
		}
	}
}

func (d *digester) rank(slug string, r *archive.Record) {
	byText := replyTarget{slug: slug, author: r.SenderName, text: r.Body}
	d.addIfTop(slug, r, d.replies[replyTarget{slug: slug, id: r.MsgID}]+d.replies[byText])
	delete(d.replies, byText) // A later message with the same words does not get these replies too.
}

// addIfTop keeps a message if it is among those with most replies and reactions.
func (d *digester) addIfTop(slug string, r *archive.Record, replies int) {
	score := replies + r.ReactionCount()
	at := len(d.digest.Top)
	for at > 0 && d.digest.Top[at-1].score() < score {
		at--
	}
	if score > 0 && at < digestTopLength && !r.System {
		message := d.message(slug, r).shortened()
		message.Replies = replies
		d.digest.Top = slices.Insert(d.digest.Top[:min(len(d.digest.Top), digestTopLength-1)], at, message)
	}
}

func (m Message) score() int { return m.Replies + m.ReactionCount() }

// ReactionCount is the number of people who reacted.
func (m Message) ReactionCount() int { return archive.Record{Reactions: m.Reactions}.ReactionCount() }

func (d *digester) result() Digest {
	digest := d.digest
	people := d.countByPerson()
	digest.PeopleCount, digest.LinkCount = len(people), len(d.links)
	if digest.Count > 0 {
		digest.First, digest.Last = d.archive.Time(d.first).Format(minuteLayout), d.archive.Time(d.last).Format(minuteLayout)
	}
	digest.People = tallies(people, strings.Clone)
	if digest.Group == "" {
		digest.Groups = tallies(d.groups, d.groupName)
	}
	digest.Keep(digestListLength)
	return digest
}

// countByPerson returns the number of messages under each person's label.
func (d *digester) countByPerson() map[string]int {
	senders := slices.SortedFunc(maps.Keys(d.senders), func(a, b search.Sender) int {
		return cmp.Or(d.senders[b]-d.senders[a], cmp.Compare(a.Name, b.Name))
	})
	people, bearers, counts := peopleOf(senders), map[string]int{}, map[string]int{}
	for _, p := range people {
		bearers[p.name()]++
	}
	for _, p := range people {
		label := p.name()
		if bearers[label] > 1 {
			label = p.nameAndID()
		}
		for _, s := range p.senders {
			counts[label] += d.senders[s]
		}
	}
	return counts
}

func tallies(counts map[string]int, name func(string) string) []Tally {
	list := make([]Tally, 0, len(counts))
	for key, count := range counts {
		list = append(list, Tally{name(key), count})
	}
	slices.SortFunc(list, func(a, b Tally) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Name, b.Name)) })
	return list
}
