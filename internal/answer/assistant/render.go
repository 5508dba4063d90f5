package assistant

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// excerptSize is the bytes of one message that a list shows at least.
const excerptSize = 240

// entries makes each item one line, so that nobody's text can pass for an entry
// or for the footer. It keeps the leading items that fit in room, at least one.
func entries(items []string, room int) (lines []string, all bool) {
	for _, item := range items {
		line := "- " + printable.Line(item)
		if room -= len(line) + 1; room < 0 && len(lines) > 0 {
			return lines, false
		}
		lines = append(lines, line)
	}
	return lines, true
}

func (p phrasebook) list(title string, lines []string, complete bool) string {
	if !complete {
		lines = append(lines, p.say(thereIsMore))
	}
	return strings.Join(append([]string{printable.Line(title)}, lines...), "\n")
}

func (p phrasebook) names(title string, names []string) string {
	lines, all := entries(names, maxBody)
	if !all {
		lines = append(lines, "- …")
	}
	return p.list(title, lines, true)
}

func (p phrasebook) groupList(page lookup.GroupPage) string {
	var items []string
	for _, group := range page.Groups {
		items = append(items, fmt.Sprintf("%s: %s, %s", group.Name, p.count(group.Count, oneMessage, manyMessages),
			p.span(string(group.FirstDay), string(group.LastDay))))
	}
	return p.names(p.say(groupsTitle), items)
}

func (p phrasebook) said(page lookup.Page) string {
	title, none := p.say(saidBy, page.Sender), p.say(noneFrom, page.Sender)
	if page.Sender == you.en {
		title, none = p.say(youSaid), p.say(noneFromYou)
	}
	if page.Count == 0 {
		return printable.Line(none)
	}
	var newestFirst []string
	for _, m := range page.InPagingOrder() {
		newestFirst = append(newestFirst, p.quote(page.Scope, m, lookup.Clip(p.content(m), max(excerptSize, maxBody*3/4/page.Count))))
	}
	lines, all := entries(newestFirst, maxBody)
	slices.Reverse(lines)
	return p.list(title, lines, all && page.NextCursor == "")
}

func (p phrasebook) hits(query string, page lookup.Page) string {
	query = lookup.Clip(strings.Trim(query, `"“”«»`), excerptSize)
	if page.Count == 0 {
		return printable.Line(p.say(noHits, query))
	}
	return p.newestFirst(p.say(hitsTitle, query), page)
}

// filtered lists the messages of one type, or those that are addressed to someone.
func (p phrasebook) filtered(wanted interpretation, page lookup.Page) string {
	what := cmp.Or(kindNamed(wanted.Type).many, mentionsAndRepliesTitle)
	if wanted.Type == "" && page.Count == 0 {
		what = mentionsAndReplies
	}
	subject := p.say(what)
	if wanted.Query != "" {
		subject = p.say(withWords, subject, lookup.Clip(wanted.Query, excerptSize))
	}
	text := printable.Line(p.say(noneOfKind, subject))
	if page.Count > 0 {
		text = p.newestFirst(p.say(kindTitle, strings.ToUpper(subject[:1])+subject[1:]), page)
	}
	if page.UntypedFiles {
		text += "\n" + p.say(untypedFiles)
	}
	return text
}

func (p phrasebook) newestFirst(title string, page lookup.Page) string {
	var items []string
	for _, m := range page.InPagingOrder() {
		text := p.content(m)
		items = append(items, p.quote(page.Scope, m, lookup.Excerpt(text, page.Highlights(text), excerptSize))+p.fileNote(m))
	}
	lines, all := entries(items, maxBody)
	return p.list(title, lines, all && page.NextCursor == "")
}

func (p phrasebook) linkList(query string, page lookup.LinkPage) string {
	title, none := p.say(linksTitle), p.say(noLinks)
	if query = lookup.Clip(query, excerptSize); query != "" {
		title, none = p.say(linksWith, query), p.say(noLinksWith, query)
	}
	if page.Count == 0 {
		return printable.Line(none)
	}
	lines, all := entries(p.linkItems(page.Scope, page.Links), maxBody)
	return p.list(title, lines, all && page.NextCursor == "")
}

func (p phrasebook) linkItems(scope lookup.Scope, links []lookup.Link) []string {
	var items []string
	seen := map[string]bool{}
	for _, link := range links {
		if !seen[link.URL] {
			seen[link.URL] = true
			items = append(items, link.URL+" ("+p.origin(scope, lookup.Message{Group: link.Group, Author: link.Author, Date: link.Date, Time: link.Time})+")")
		}
	}
	return items
}

func (p phrasebook) digest(digest lookup.Digest, latest []lookup.Message) string {
	const shown = 5
	if digest.Count == 0 {
		return p.say(noMessages)
	}
	digest.Keep(shown)
	first, last := digest.First, digest.Last
	if day := dayOf(first) + " "; strings.HasPrefix(last, day) {
		first, last = strings.TrimPrefix(first, day), strings.TrimPrefix(last, day)
	}
	lines := []string{p.say(summaryTitle, p.count(digest.Count, oneMessage, manyMessages), p.count(digest.PeopleCount, onePerson, manyPeople), first, last)}
	if len(digest.Groups) > 0 {
		lines = append(lines, p.say(byGroup, p.tallies(digest.Groups)))
	}
	if len(digest.People) > 0 {
		lines = append(lines, p.say(mostActive, p.tallies(digest.People)))
	}
	section := func(title string, items []string, room int) {
		if kept, _ := entries(items, room); len(kept) > 0 {
			lines = append(lines, "\n"+p.list(title, kept, true))
		}
	}
	var top, recent []string
	for _, m := range digest.Top {
		top = append(top, p.quote(digest.Scope, m, lookup.Clip(p.content(m), excerptSize))+" ("+p.replyAndReactionCounts(m)+")")
	}
	for _, m := range latest {
		recent = append(recent, p.quote(digest.Scope, m, lookup.Clip(p.content(m), excerptSize*2/3)))
	}
	section(p.say(topTitle), top, maxBody/2)
	section(p.say(latestTitle), recent, maxBody/2)
	section(p.say(linksCounted, digest.LinkCount), p.linkItems(digest.Scope, digest.Links), maxBody/3)
	return strings.Join(lines, "\n")
}

func (p phrasebook) replyAndReactionCounts(m lookup.Message) string {
	var parts []string
	if m.Replies > 0 {
		parts = append(parts, p.count(m.Replies, oneReply, manyReplies))
	}
	if reactions := m.ReactionCount(); reactions > 0 {
		parts = append(parts, p.count(reactions, oneReaction, manyReactions))
	}
	return strings.Join(parts, ", ")
}

func (p phrasebook) tallies(list []lookup.Tally) string {
	const nameSize = 60
	parts := make([]string, len(list))
	for i, tally := range list {
		parts[i] = fmt.Sprintf("%s (%d)", lookup.Clip(p.person(tally.Name), nameSize), tally.Count)
	}
	return printable.Line(strings.Join(parts, ", "))
}
