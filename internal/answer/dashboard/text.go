package dashboard

import (
	"net/url"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
)

// A textRun is a stretch of a message that is one link or none. Text reaches a page
// only as data in runs, so the template escapes all of it.
type textRun struct {
	Href   string
	Pieces []piece
}

// A piece is text that a search matched, or did not.
type piece struct {
	Text   string
	Marked bool
}

// splitRuns splits text at its links and highlights.
func splitRuns(text string, highlights []search.Range) []textRun {
	var all []textRun
	at := 0
	take := func(end int, href string) {
		current := textRun{Href: href}
		for at < end {
			for len(highlights) > 0 && highlights[0].End <= at {
				highlights = highlights[1:]
			}
			stop, marked := end, false
			if len(highlights) > 0 {
				stop = min(end, highlights[0].Start)
				if marked = highlights[0].Start <= at; marked {
					stop = min(end, highlights[0].End)
				}
			}
			current.Pieces, at = append(current.Pieces, piece{text[at:stop], marked}), stop
		}
		if len(current.Pieces) > 0 {
			all = append(all, current)
		}
	}
	for start, link := range weblink.All(text) {
		if href, _ := destination(link); href != "" {
			take(start, "")
			take(start+len(link), href)
		}
	}
	take(len(text), "")
	return all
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
