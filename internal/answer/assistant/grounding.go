package assistant

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/weblink"
)

var (
	// addressLike matches more than weblink does: all that some phone might turn into a link.
	addressLike = regexp.MustCompile(`(?i)[a-z][a-z0-9+.-]*://[\pL\pN][\pL\pN.-]*[\pL\pN]|[\pL\pN][\pL\pN-]*(?:\.[\pL\pN-]+)*\.(?:[a-z]{2,}|\p{Cyrillic}{2,})|\d{1,3}(?:\.\d{1,3}){3}`)
	// addressWithTail is such an address with a path or a query, which could carry private text to its host.
	addressWithTail = regexp.MustCompile(`[\pL\pN]\.(?:[\pL]{2,}|\d{1,3}\.\d{1,3}\.\d{1,3})(?::\d+)?[/?#][\pL\pN/?#=&%._~+-]*[\pL\pN]`)
	quotation       = regexp.MustCompile(`"([^"\n]+)"|“([^”\n]+)”|«([^»\n]+)»`)
	citation        = regexp.MustCompile(`\[([^\[\]\n]*?)\b(\d\d?):(\d\d)\b([^\[\]\n]*)\]`)
	dateInText      = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	messageID       = regexp.MustCompile(`\b[0-9A-F]{16,}\b`)
)

// check rejects an answer that does not rest on the evidence. With
// aboutMessages, the list of groups alone is no lookup.
func (e *evidence) check(answer string, aboutMessages bool) error {
	switch {
	case len(e.searchedScopes()) == 0, aboutMessages && len(e.scopes) == 0:
		return rejection{NoLookup, "the model answered without a lookup"}
	case len(e.scopes) > 0 && !e.found:
		return rejection{NoLookup, "the model's lookups found nothing"}
	}
	corpus := strings.Join(e.texts, "\n")
	for _, check := range []struct {
		what    string
		unknown func() string
	}{
		{"link", func() string { return unknownLink(answer, corpus) }},
		{"quotation", func() string { return unknownQuotation(answer, e.texts) }},
		{"citation", func() string { return unknownCitation(answer, e.messages) }},
		{"message id", func() string { return firstMissing(messageID, answer, corpus, strings.ToUpper) }},
	} {
		if unknown := check.unknown(); unknown != "" {
			return rejection{Ungrounded, fmt.Sprintf("the model's %s %.200q is not in what the tools returned", check.what, unknown)}
		}
	}
	return nil
}

func unknownLink(answer, corpus string) string {
	known := map[string]bool{}
	for _, link := range weblink.All(corpus) {
		// A model may give the scheme that the sender left out, or leave out the one given.
		known[withoutScheme(link)] = true
	}
	hosts := func(text string) string {
		return strings.TrimPrefix(withoutScheme(strings.ToLower(text)), "www.")
	}
	for _, link := range weblink.All(answer) {
		// A bare name, as in "an article on example.com", is checked below.
		if bare := withoutScheme(link); !known[bare] && (bare != link || strings.ContainsAny(link, "/?#:")) {
			return link
		}
	}
	if unknown := firstMissing(addressLike, answer, corpus, hosts); unknown != "" {
		return unknown
	}
	return firstMissing(addressWithTail, answer, corpus, strings.Clone)
}

func withoutScheme(link string) string {
	for _, scheme := range []string{"https://", "http://"} {
		if len(link) > len(scheme) && strings.EqualFold(link[:len(scheme)], scheme) {
			return link[len(scheme):]
		}
	}
	return link
}

// firstMissing returns the first match of pattern in answer that is no match in corpus.
func firstMissing(pattern *regexp.Regexp, answer, corpus string, normal func(string) string) string {
	claimed := pattern.FindAllString(answer, -1)
	if len(claimed) == 0 {
		return ""
	}
	known := map[string]bool{}
	for _, match := range pattern.FindAllString(corpus, -1) {
		known[normal(match)] = true
	}
	for _, match := range claimed {
		if !known[normal(match)] {
			return match
		}
	}
	return ""
}

// unknownQuotation compares as searching does. An ellipsis may stand for words left out.
func unknownQuotation(answer string, texts []string) string {
	// Shorter quotes are mostly terms and titles.
	const leastWords = 3
	spaced := func(text string) string { return " " + strings.Join(search.Words(text), " ") + " " }
	corpus := sync.OnceValue(func() string {
		var all strings.Builder
		for _, text := range texts {
			all.WriteString(spaced(text) + "\n")
		}
		return all.String()
	})
	for _, match := range quotation.FindAllStringSubmatch(answer, -1) {
		quoted := match[1] + match[2] + match[3]
		if len(search.Words(quoted)) < leastWords {
			continue
		}
		for piece := range strings.SplitSeq(strings.ReplaceAll(quoted, "...", "…"), "…") {
			if words := spaced(piece); strings.TrimSpace(words) != "" && !strings.Contains(corpus(), words) {
				return quoted
			}
		}
	}
	return ""
}

// unknownCitation returns the first citation whose time, date and author match no message.
func unknownCitation(answer string, messages []lookup.Message) string {
	for _, match := range citation.FindAllStringSubmatch(answer, -1) {
		clock, around := fmt.Sprintf("%02s:%s", match[2], match[3]), match[1]+" "+match[4]
		date := dateInText.FindString(around)
		named := search.Words(strings.Replace(around, date, "", 1))
		if !slices.ContainsFunc(messages, func(m lookup.Message) bool {
			if m.Time != clock || date != "" && m.Date != date {
				return false
			}
			words := search.Words(m.Who() + " " + m.Group)
			return !slices.ContainsFunc(named, func(word string) bool { return !slices.Contains(words, word) })
		}) {
			return match[0]
		}
	}
	return ""
}
