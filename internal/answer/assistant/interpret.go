package assistant

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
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
	To     string `json:"to,omitempty"`
	Type   string `json:"type,omitempty"`
	Since  string `json:"since,omitempty"`
	Until  string `json:"until,omitempty"`
	Limit  int    `json:"limit,omitempty"`
	Latest bool   `json:"latest,omitempty"`
	// guessed marks words that were searched for although nobody said "search".
	guessed bool
	// tentative marks one that gives way to the next if it finds nothing, as any search does.
	tentative bool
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

// narrows reports whether more is asked for than the messages of a period.
func (r interpretation) narrows() bool { return r.Query+r.Sender+r.To+r.Type != "" }

func (r interpretation) isAboutMembers() bool {
	return r.Type == search.TypeJoined || r.Type == search.TypeLeft || r.Type == search.TypeMembers
}

// about reads who and what a question about messages, files or links names. verb
// is the position of "said" or the like, or -1. It returns at least one interpretation.
func (s sentence) about(base interpretation, verb int) []interpretation {
	if verb >= 0 || base.tool == linksTool {
		s.takeAll(newsWords)
	}
	// "In the tennis club" may be a group that is not there, which is then said.
	for i := range s {
		if place := s.run(i); base.Group == "" && len(place) > 0 && place[0].key != "" && s.is(s.skipBack(i, articles), inWords) && !s[:i].has(aboutWords) {
			inGroup, rest := base, slices.Clone(s)
			inGroup.Group = place.typed()
			rest[i : i+len(place)].take()
			if first := rest.whoAndWhat(inGroup, verb)[0]; first.narrows() || first.tool == linksTool {
				return append([]interpretation{first}, s.whoAndWhat(base, verb)...)
			}
			return append([]interpretation{inGroup.with(digestTool)}, s.whoAndWhat(base, verb)...)
		}
	}
	return s.whoAndWhat(base, verb)
}

func (s sentence) whoAndWhat(base interpretation, verb int) []interpretation {
	for i := range s {
		// The 3 of "the last 3 links" is no topic.
		s[i].taken = s[i].taken || number(s[i].key) > 0 && len(s[i].key) <= 2 && isNumber(s[i].key) && (s.is(i-1, messageWords) || s.is(i+1, messageWords))
	}
	end := len(s)
	if at := s.find(aboutWords); at >= 0 {
		// "Links about agents from Teo" has its sender after the topic.
		if name := s.findName(at); name < 0 || !s.is(name-1, vocabulary{"", "from by"}) && !s.is(name-1, sayWords) && !s.is(name+s[name].nameLength, sayWords) {
			end = at
		}
	}
	if s.isBySelf(verb) {
		base.Sender = "me"
		return []interpretation{base.searching(s.content())}
	}
	words := base.searching(s.content())
	at := s.findSender(verb, end)
	if at < 0 {
		return []interpretation{words}
	}
	run := s[:end].run(at)
	withName := func(name sentence) interpretation {
		person := base.searching(slices.Concat(s[:at], s[at+len(name):]).content())
		person.Sender = name.typed()
		return person
	}
	if known := s[at].nameLength; known >= len(run) {
		return []interpretation{withName(run)}
	} else if known > 0 {
		// What follows a name is a surname that nobody has, or a topic.
		if run[known:].capitalised() {
			return []interpretation{withName(run)}
		}
		return []interpretation{withName(run), withName(run[:known])}
	}
	passive := s.is(s.skipBack(at, articles), vocabulary{"", "was were"}) && verb > at && !strings.HasSuffix(s[verb].key, "ing")
	if verb >= 0 && !passive {
		return []interpretation{withName(run)}
	}
	// "Links de YouTube" is worded like "links de Marta".
	interpretations := []interpretation{withName(run)}
	if group := withName(run); base.Group == "" {
		if group.Group, group.Sender = group.Sender, ""; !group.narrows() && group.tool == readTool {
			group.tool = digestTool
		}
		interpretations = append(interpretations, group)
	}
	words.guessed = base.tool != linksTool && !base.narrows()
	return append(interpretations, words)
}

// isBySelf reports whether the asker's own messages are meant.
func (s sentence) isBySelf(verb int) bool {
	mine := s.find(vocabulary{"mis mi", "my"})
	owned := mine >= 0 && mine+1 < len(s) && (s[mine+1].taken && kindOf(s[mine+1].key) != "" || s.isCountable(mine+1))
	return owned || s.has(ownWords) || s.is(verb-1, vocabulary{"he", ""}) && inList(sayWords.es, s[verb].key) || verb > 0 && s.is(s.skipBack(verb, vocabulary{"", "have had just"}), vocabulary{"", "i"})
}

// findSender returns the position of the words before end that name who wrote, or -1. A name that is known comes first.
func (s sentence) findSender(verb, end int) int {
	isTopic := func(i int) bool {
		lead := s.skipBack(i, articles)
		if s.is(lead, vocabulary{"con sale aparece", "with"}) {
			return true
		}
		if verb < 0 || i < verb || s.is(lead, vocabulary{"por", "by from"}) {
			return false
		}
		// The topic stands after an English verb, and after "habló de".
		return inList(sayWords.en, s[verb].key) || s.is(lead, fromWords) || s.is(lead, vocabulary{"a", ""}) || s.has(anyoneWords)
	}
	for at := s.findName(0); 0 <= at && at < end; at = s.findName(at + 1) {
		if !isTopic(at) {
			return at
		}
	}
	if verb >= 0 && (s.has(anyoneWords) || s.isImpersonal(verb)) {
		return -1
	}
	for i := range end {
		lead := s.skipBack(i, articles)
		// An unknown word after "the", "del" or "in" is a thing or a place.
		isThing := (lead < i-1 || s.is(lead, vocabulary{"del en con", "in with on for"})) && !s[i:].capitalised() && (verb < 0 || lead != verb && i+len(s.run(i)) != verb)
		if s.isContent(i) && !s.is(i, newsWords) && s[i].key != "" && !isTopic(i) && !isThing && !s.isContent(i-1) && kindOf(s[i].key) == "" {
			return i
		}
	}
	return -1
}

// isImpersonal reports whether the word at verb is like "mandaron", which has no one sender.
func (s sentence) isImpersonal(verb int) bool {
	return verb >= 0 && (strings.HasSuffix(s[verb].key, "ron") || s.is(verb, vocabulary{"hablan dicen", ""}) || s.is(verb-1, vocabulary{"han se estan", ""}))
}

func (s sentence) search(base interpretation) []interpretation {
	rest := s[s.find(searchWords)+1:]
	if rest.has(sayWords) && rest.findName(0) >= 0 {
		// "Busca lo que dijo Marta de la demo".
		return rest.about(base.with(readTool), rest.find(sayWords))
	}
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
		if name := rest.run(i + 1); rest.is(i, fromWords) && (name.capitalised() || len(name) > 0 && name[0].nameLength > 0) && rest[:i].content() != "" {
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
	if s.has(aboutWords) || s.has(vocabulary{"con", "with"}) {
		return []interpretation{topic}
	}
	if base.Group != "" || s.findName(0) >= 0 {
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
	name := s.findName(0)
	onlyName := name >= 0 && s[name].nameLength == len(strings.Fields(base.Query)) && !s.has(aboutWords) && !s.has(whereWords) && len(s) > s[name].nameLength
	if at := s.find(fromWords); onlyName || at >= 0 && base.Query != "" && s[at:].content() == base.Query {
		person := base.with(readTool)
		person.Sender, person.Query, person.guessed = base.Query, "", false
		return []interpretation{person, base}
	}
	if base.Query == "" || !asked && (len(free) > mostBareWords || s.find(greetings) >= 0) {
		return nil
	}
	return []interpretation{base}
}
