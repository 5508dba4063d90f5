package assistant

import (
	"slices"
	"strings"
)

// The tools that the rules use.
const (
	groupsTool = "archive_groups"
	readTool   = "archive_read"
	searchTool = "archive_search"
	linksTool  = "archive_links"
	digestTool = "archive_digest"
)

// An interpretation is one way to understand a question: a tool, and its arguments.
type interpretation struct {
	tool   string
	Query  string `json:"query,omitempty"`
	Group  string `json:"group,omitempty"`
	Sender string `json:"sender,omitempty"`
	Since  string `json:"since,omitempty"`
	Until  string `json:"until,omitempty"`
	Limit  int    `json:"limit,omitempty"`
	Latest bool   `json:"latest,omitempty"`
	// guessed marks words that were searched for although nobody said "search".
	guessed bool
	// ignored is the words that this interpretation leaves out.
	ignored string
}

func (r interpretation) with(tool string) interpretation { r.tool = tool; return r }

func (r interpretation) searching(topic string) interpretation {
	if r.Query = strings.TrimSpace(topic); r.Query != "" && r.tool == readTool {
		r.tool = searchTool
	}
	return r
}

// about reads who and what a question about messages or links names. verb is
// the position of "said" or the like, or -1. It returns nil for messages in general.
func (s sentence) about(base interpretation, verb int) []interpretation {
	if verb >= 0 || base.tool == linksTool {
		s.takeAll(newsWords)
	}
	topic := ""
	if at := s.find(aboutWords); at >= 0 {
		topic = s[at:].content()
		s[at:].take()
	}
	name, sure := s.takeName(verb)
	topic = strings.TrimSpace(s.content() + " " + topic)
	if name == "" && topic == "" && base.tool == readTool {
		return nil
	}
	person := base.searching(topic)
	person.Sender = name
	if name == "" || sure {
		return []interpretation{person}
	}
	// "Links de YouTube" is worded like "links de Marta".
	interpretations := []interpretation{person}
	if base.Group == "" {
		group := base.searching(topic)
		if group.Group = name; group.tool == readTool {
			group.tool = digestTool
		}
		interpretations = append(interpretations, group)
	}
	words := base.searching(name + " " + topic)
	words.guessed = base.tool != linksTool
	return append(interpretations, words)
}

// takeName takes the sender's name. sure is false when the words could also be a group or a topic.
func (s sentence) takeName(verb int) (name string, sure bool) {
	if s.find(selfWords) >= 0 || verb > 0 && s[verb-1].key == "i" {
		return "me", true
	}
	if verb >= 0 && s.find(anyoneWords) >= 0 {
		return "", false
	}
	for i := range s {
		run := s.run(i)
		// After an English verb, or after "habló de", stands the topic.
		isTopic := verb >= 0 && i > verb && (inList(sayWords.en, s[verb].key) != s.is(i-1, fromWords)) && s[i-1].key != "por"
		if len(run) > 0 && !isTopic && run[0].key != "" {
			defer run.take()
			return run.content(), verb >= 0
		}
	}
	return "", false
}

func (s sentence) search(base interpretation) []interpretation {
	rest := s[s.find(searchWords)+1:]
	base.tool, base.Query = searchTool, rest.content()
	if base.Query == "" && len(rest) > 0 && !rest[len(rest)-1].taken {
		// The word looked for is one that these rules know, as in "busca resumen".
		base.Query = rest[len(rest)-1].typed
	}
	if base.Query == "" {
		return nil
	}
	// "Busca demo de Marta" may name a sender.
	for i := len(rest) - 2; i > 0; i-- {
		if name := rest.run(i + 1); rest.is(i, fromWords) && name.capitalised() && rest[:i].content() != "" {
			person := base
			person.Query, person.Sender = rest[:i].content(), name.content()
			return []interpretation{person, base}
		}
	}
	return []interpretation{base}
}

// summary reads a request for a digest. Words left over may be a group, a person or a topic.
func (s sentence) summary(base interpretation) []interpretation {
	s.takeAll(newsWords)
	digest := base.with(digestTool)
	rest := s.content()
	if rest == "" {
		return []interpretation{digest}
	}
	person, topic := base.with(readTool), base.with(searchTool)
	person.Sender, topic.Query, topic.guessed = rest, rest, true
	if base.Group != "" {
		return []interpretation{person, topic}
	}
	digest.Group = rest
	if at := s.find(inWords); at >= 0 && s[at:].content() == rest {
		return []interpretation{digest}
	}
	return []interpretation{digest, person, topic}
}

// guess searches for a few bare words, or for those of a when, where or who.
func (s sentence) guess(base interpretation) []interpretation {
	const mostBareWords = 4
	base.tool, base.Query, base.guessed = searchTool, s.content(), true
	asked := s.find(whereWords) >= 0 || s.find(aboutWords) >= 0 || s.find(anyoneWords) >= 0
	free := slices.DeleteFunc(slices.Clone(s), func(w word) bool { return w.taken })
	// "Algo de Marta" asks for her messages.
	if at := s.find(fromWords); at >= 0 && base.Query != "" && s[at:].content() == base.Query {
		person := base.with(readTool)
		person.Sender, person.Query, person.guessed = base.Query, "", false
		return []interpretation{person, base}
	}
	if base.Query == "" || !asked && (len(free) > mostBareWords || s.find(greetings) >= 0) {
		return nil
	}
	return []interpretation{base}
}
