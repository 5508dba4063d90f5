package dashboard

import (
	"net/url"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/markup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
)

// A textRun is a stretch of a message in one style. Text reaches a page only as
// data in runs, so the template escapes all of it.
type textRun struct {
	Style        markup.Style
	Href, Number string
	// A plain run has Text, which is Marked if a search matched it. The others have Runs.
	Text   string
	Marked bool
	Runs   []textRun
}

// splitRuns splits text at its marks, links and highlights.
func splitRuns(text string, highlights []search.Range) []textRun {
	return (&splitter{text, highlights}).runs(markup.Parse(text))
}

// A splitter goes through a text once, and drops the highlights that it has passed.
type splitter struct {
	text       string
	highlights []search.Range
}

func (s *splitter) runs(nodes []markup.Node) (runs []textRun) {
	for _, node := range nodes {
		run := textRun{Style: node.Style, Number: node.Number}
		if node.Style == markup.Link {
			run.Href, _ = destination(s.text[node.Start:node.End])
		}
		if node.Style == markup.Plain || node.Style == markup.Link && run.Href == "" {
			runs = append(runs, s.plain(node.Start, node.End)...)
			continue
		}
		run.Runs = s.runs(node.Children)
		runs = append(runs, run)
	}
	return runs
}

func (s *splitter) plain(at, end int) (runs []textRun) {
	for at < end {
		for len(s.highlights) > 0 && s.highlights[0].End <= at {
			s.highlights = s.highlights[1:]
		}
		stop, marked := end, false
		if len(s.highlights) > 0 {
			stop = min(end, s.highlights[0].Start)
			if marked = s.highlights[0].Start <= at; marked {
				stop = min(end, s.highlights[0].End)
			}
		}
		runs, at = append(runs, textRun{Text: s.text[at:stop], Marked: marked}), stop
	}
	return runs
}

// withoutMarks is text for a preview, which has no room for lists and cannot hold links.
func withoutMarks(text string) string {
	var plain strings.Builder
	var write func([]markup.Node)
	write = func(nodes []markup.Node) {
		for _, node := range nodes {
			switch write(node.Children); node.Style {
			case markup.Plain:
				plain.WriteString(text[node.Start:node.End])
			case markup.Item, markup.Quote:
				plain.WriteByte(' ')
			}
		}
	}
	write(markup.Parse(text))
	return plain.String()
}

// destination returns where an address that weblink found leads, always by http or https, or nothing.
func destination(link string) (href, host string) {
	if scheme, _, _ := strings.Cut(strings.ToLower(link), "://"); scheme != "http" && scheme != "https" {
		link = "https://" + link
	}
	// Only the part before the path is parsed: browsers accept paths that Go refuses, such as /100%.
	origin := link
	after := strings.Index(link, "://") + len("://")
	if end := strings.IndexAny(link[after:], "/?#"); end >= 0 {
		origin = link[:after+end]
	}
	parsed, err := url.Parse(origin)
	// https://bank.example@other.example reads as one site and leads to another.
	if err != nil || parsed.Hostname() == "" || parsed.User != nil {
		return "", ""
	}
	return link, strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "www.")
}
