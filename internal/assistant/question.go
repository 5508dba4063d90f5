package assistant

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

// The tools that the rules use.
const (
	groupsTool = "archive_groups"
	readTool   = "archive_read"
	searchTool = "archive_search"
	linksTool  = "archive_links"
	digestTool = "archive_digest"
)

// A reading is one way to understand a question: a tool, and its arguments.
type reading struct {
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
	// ignored is the words that this reading leaves out.
	ignored string
}

// understand returns the readings of a question, likeliest first, or none. A
// later reading serves when an earlier one names nobody or finds nothing.
// today is midnight UTC of the asker's date.
func understand(question string, groups []string, today time.Time, language string) []reading {
	s := split(question)
	var base reading
	period := s.takePeriod(today, language)
	base.Since, base.Until = formatDay(period.first), formatDay(period.last)
	searching := s.find(searchWords) >= 0
	base.Group = s.takeGroup(groups, s.find(summaryWords) >= 0 || s.find(linkWords) >= 0 && !searching)

	readings := slices.Clone(s).read(base)
	// A word that no rule knows is tried as a name and as a topic, but is often just chatter.
	if base.ignored = s.takeChatter(); base.ignored != "" && !searching {
		readings = append(readings, s.read(base)...)
	}
	for i, r := range readings {
		if r.tool == digestTool && period == (days{}) {
			readings[i].Since, readings[i].Until = formatDay(today), formatDay(today)
		}
	}
	return readings
}

// takeChatter takes the unknown words that nothing marks as a name or a topic.
func (s sentence) takeChatter() string {
	var chatter []string
	marked := false
	for i := range s {
		if !s.means(i) || s.is(i, newsWords) || s.is(i, actWords) {
			marked = s.is(i, articles) || s.is(i, fromWords) || s.is(i, inWords) || s.is(i, aboutWords) || s.is(i, sayWords)
			continue
		}
		if !marked && s[i].key != "" && !s.is(i+1, sayWords) && (i == 0 || !s[i:].capitalised()) {
			s[i].taken = true
			chatter = append(chatter, s[i].typed)
		}
	}
	return strings.Join(chatter, " ")
}

// read decides what is asked for, once the period and the group are in base.
func (s sentence) read(base reading) []reading {
	hasPeriod := base.Since != "" || base.Until != ""
	switch {
	case s.is(0, actWords), s.is(0, vocabulary{"manda envia escribe", "send write"}) && s.find(vocabulary{"a", "to"}) > 0:
		return nil
	case s.find(linkWords) >= 0:
		return s.about(base.with(linksTool), s.find(sayWords))
	case s.find(searchWords) >= 0:
		return s.search(base)
	case s.find(sayWords) >= 0, s.find(messageWords) >= 0, s.find(selfWords) >= 0 && s.find(summaryWords) < 0:
		if readings := s.about(base.with(readTool), s.find(sayWords)); readings != nil {
			return readings
		}
		return s.summary(base)
	case s.find(summaryWords) >= 0, s.find(newsWords) >= 0 && len(s) > 1 && s.find(whereWords) < 0:
		return s.summary(base)
	case s.content() == "" && s.find(listWords) >= 0 && !hasPeriod:
		return []reading{{tool: groupsTool}}
	case s.content() == "" && (hasPeriod || base.Group != ""):
		return s.summary(base)
	}
	return s.guess(base)
}

func formatDay(day time.Time) string {
	if day.IsZero() {
		return ""
	}
	return day.Format(time.DateOnly)
}

func (r reading) with(tool string) reading { r.tool = tool; return r }

// takeGroup finds the longest run of words from a group's name, and takes it.
// Unless anywhere is set, the words around it must show that a group is meant.
func (s sentence) takeGroup(groups []string, anywhere bool) string {
	var best sentence
	var matched []string
	for _, group := range groups {
		name := split(group)
		for i := range s {
			run := s[i : i+s[i:].sharedRun(name)]
			if len(run) < len(best) || run.content() == "" || !anywhere && !s.placesGroup(i, i+len(run)) {
				continue
			}
			if len(run) > len(best) {
				best, matched = run, nil
			}
			if &run[0] == &best[0] {
				matched = append(matched, group)
			}
		}
	}
	if len(matched) == 0 {
		return s.takeUnknownGroup(groups)
	}
	defer best.take()
	if len(matched) == 1 {
		return matched[0]
	}
	// The tool picks the one with exactly this name, or lists the candidates.
	typed := make([]string, len(best))
	for i, w := range best {
		typed[i] = w.typed
	}
	return strings.Join(typed, " ")
}

// sharedRun is the number of leading words of s that follow each other in name.
func (s sentence) sharedRun(name sentence) (longest int) {
	for start := range name {
		n := 0
		for n < len(s) && start+n < len(name) && !s[n].taken && s[n].key == name[start+n].key {
			n++
		}
		longest = max(longest, n)
	}
	return longest
}

// placesGroup reports whether s[start:end] stands where a group's name would.
func (s sentence) placesGroup(start, end int) bool {
	if s.is(start, groupWords) || s.is(end, groupWords) {
		return true
	}
	before := start - 1
	for s.is(before, articles) || s.is(before, fromWords) {
		before--
	}
	// "Mensajes de Marta" means a person, even beside a group called "Boda de Marta".
	return s.is(before, inWords) || s.is(before, groupWords) ||
		before < start-1 && s.find(sayWords) < 0 && s.find(messageWords) < 0 && s.find(searchWords) < 0
}

// takeUnknownGroup takes the name after "group", so that a group which is not
// there is reported and not quietly widened to all of them.
func (s sentence) takeUnknownGroup(groups []string) string {
	at := s.find(groupWords)
	if at < 0 || s.is(at, listWords) {
		return ""
	}
	start := at + 1
	for s.is(start, fromWords) || s.is(start, articles) {
		start++
	}
	if name := s.run(start); len(name) > 0 && s.find(searchWords) < 0 && s.find(sayWords) < at {
		defer name.take()
		return strings.Trim(name.content(), `"“”«»`)
	}
	channels := slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return split(group).find(channelWords) < 0 })
	if s.is(at, channelWords) && len(channels) == 1 {
		return channels[0]
	}
	return ""
}

// run returns the words from start on that can be a name or a topic.
func (s sentence) run(start int) sentence {
	end := start
	for s.means(end) && !s.is(end, newsWords) {
		end++
	}
	return s[min(start, len(s)):min(end, len(s))]
}

// about reads who and what a question about messages or links names. verb is
// the position of "said" or the like, or -1. It returns nil for messages in general.
func (s sentence) about(base reading, verb int) []reading {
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
		return []reading{person}
	}
	// "Links de YouTube" is worded like "links de Marta".
	readings := []reading{person}
	if base.Group == "" {
		group := base.searching(topic)
		if group.Group = name; group.tool == readTool {
			group.tool = digestTool
		}
		readings = append(readings, group)
	}
	words := base.searching(name + " " + topic)
	words.guessed = base.tool != linksTool
	return append(readings, words)
}

func (r reading) searching(topic string) reading {
	if r.Query = strings.TrimSpace(topic); r.Query != "" && r.tool == readTool {
		r.tool = searchTool
	}
	return r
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

func (s sentence) takeAll(set vocabulary) {
	for i := range s {
		s[i].taken = s[i].taken || s.is(i, set)
	}
}

func (s sentence) search(base reading) []reading {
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
			return []reading{person, base}
		}
	}
	return []reading{base}
}

func (s sentence) capitalised() bool {
	return len(s) > 0 && unicode.IsUpper([]rune(s[0].typed)[0])
}

// summary reads a request for a digest. Words left over may be a group, a person or a topic.
func (s sentence) summary(base reading) []reading {
	s.takeAll(newsWords)
	digest := base.with(digestTool)
	rest := s.content()
	if rest == "" {
		return []reading{digest}
	}
	person, topic := base.with(readTool), base.with(searchTool)
	person.Sender, topic.Query, topic.guessed = rest, rest, true
	if base.Group != "" {
		return []reading{person, topic}
	}
	digest.Group = rest
	if at := s.find(inWords); at >= 0 && s[at:].content() == rest {
		return []reading{digest}
	}
	return []reading{digest, person, topic}
}

// guess searches for a few bare words, or for those of a when, where or who.
func (s sentence) guess(base reading) []reading {
	const mostBareWords = 4
	base.tool, base.Query, base.guessed = searchTool, s.content(), true
	asked := s.find(whereWords) >= 0 || s.find(aboutWords) >= 0 || s.find(anyoneWords) >= 0
	free := slices.DeleteFunc(slices.Clone(s), func(w word) bool { return w.taken })
	// "Algo de Marta" asks for her messages.
	if at := s.find(fromWords); at >= 0 && base.Query != "" && s[at:].content() == base.Query {
		person := base.with(readTool)
		person.Sender, person.Query, person.guessed = base.Query, "", false
		return []reading{person, base}
	}
	if base.Query == "" || !asked && (len(free) > mostBareWords || s.find(greetings) >= 0) {
		return nil
	}
	return []reading{base}
}
