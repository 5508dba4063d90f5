package assistant

import (
	"slices"
	"strings"
)

// A reader turns questions into lookups.
type reader struct {
	calendar
	groups []string
	names  *roster
	last   Memory
}

// A reading is what a question may mean.
type reading struct {
	// interpretations is likeliest first. A later one is used when an earlier one names nobody or finds nothing.
	interpretations []interpretation
	followsUp       bool
	// unclearPeriod is words of a period that is not understood. It, or several, must be asked back.
	unclearPeriod string
	// several is set for two people or groups, or for all but one.
	several bool
}

func (r reader) interpret(s sentence) (result reading) {
	s.takeCourtesy()
	ledIn := s.takeLeadIn()
	var base interpretation
	// A group may be called "Viernes de cine" or "Verano 2026".
	base.Group = s.takeWholeName(r.groups)
	withDayWords := slices.Clone(s)
	period, unclear := s.takePeriod(r.calendar)
	base.Since, base.Until = period.arguments()
	if base.Group == "" {
		base.Group = s.takeGroup(r.groups, r.names)
		withDayWords.takeGroup(r.groups, r.names)
	}
	result.unclearPeriod = unclear
	if unclear != "" {
		s.takeUnclearPeriod(unclear)
	}
	s.markNames(r.names)
	result.several = s.namesSeveral() || base.Group != "" && s.namesAnotherGroup(r.groups) || s.excludesSomething()

	result.interpretations = slices.Clone(s).followUp(base, r.last, ledIn)
	if result.followsUp = result.interpretations != nil; result.followsUp {
		return result
	}
	result.interpretations = slices.Clone(s).read(base)
	if !s.has(searchWords) {
		result.interpretations = append(result.interpretations, s.withoutFillers(base)...)
	}
	// In "dónde es la cena del sábado" the day is that of the dinner, and so one of the words.
	if period != (span{}) && s.has(vocabulary{"cuando donde hora", "when where time"}) && len(result.interpretations) > 0 && result.interpretations[0].guessed {
		result.interpretations = append(result.interpretations, withDayWords.guess(interpretation{Group: base.Group})...)
	}
	for i, next := range result.interpretations {
		if next.tool == digestTool && period == (span{}) {
			result.interpretations[i].Since, result.interpretations[i].Until = day(r.today).arguments()
		}
	}
	return result
}

// takeCourtesy takes the "buenos días" and "send me" that would pass for a period and for what somebody did.
func (s sentence) takeCourtesy() {
	for i := range s {
		greets := s.is(i, vocabulary{"buen buenos buenas", "good"}) && s.is(i+1, vocabulary{"dia dias tardes noches", "morning afternoon evening night"})
		if greets || s.is(i, vocabulary{"", "send share text drop"}) && s.is(i+1, vocabulary{"", "me"}) && !s[:i].has(vocabulary{"", "did"}) {
			s[i : i+2].take()
		}
	}
}

// takeUnclearPeriod leaves the rest of the question to be read, so that the asker need only name the period again.
func (s sentence) takeUnclearPeriod(words string) {
	length := len(strings.Fields(words))
	for i := 0; i+length <= len(s); i++ {
		if s[i:i+length].typed() == words {
			s[i : i+length].take()
		}
	}
}

func (s sentence) excludesSomething() bool {
	at := s.find(vocabulary{"excepto menos salvo", "except excluding besides"})
	return at > 0 && at < len(s)-1 && !s.is(at-1, vocabulary{"al lo o", ""}) && !s.has(searchWords)
}

// withoutFillers reads the question again without the unknown words that seem to mean nothing. Such
// a word may also be a person, a group or a period, so it goes only from a search or where a verb stands.
func (s sentence) withoutFillers(base interpretation) []interpretation {
	for _, onlyVerbs := range []bool{false, true} {
		rest := slices.Clone(s)
		if base.ignored = rest.takeFillerWords(onlyVerbs); base.ignored == "" {
			break
		}
		if found := rest.read(base); onlyVerbs || len(found) > 0 && found[0].tool == searchTool && found[0].Type == "" {
			return found
		}
	}
	return nil
}

// takeFillerWords takes the unknown words that nothing marks as a name or a topic.
func (s sentence) takeFillerWords(onlyVerbs bool) string {
	var filler []string
	marked := false
	for i := range s {
		if s[i].nameLength > 0 || s.kindAt(i) != "" {
			marked = true
			continue
		}
		if !s.isContent(i) || isKnownWord(s[i].key) {
			marked = slices.ContainsFunc([]vocabulary{articles, fromWords, inWords, aboutWords, sayWords, summaryWords, linkWords, messageWords, {"a", "to at"}},
				func(v vocabulary) bool { return s.is(i, v) })
			continue
		}
		next := i + len(s.run(i))
		isVerb := s.is(next, articles) || s.is(next, fillers) && next < len(s)-1 || s.is(i-1, vocabulary{"me no te", "i you"})
		if !marked && s[i].key != "" && !s.is(i+1, sayWords) && !s.isCountable(i+1) && (i == 0 || !s[i:].capitalised()) && (isVerb || !onlyVerbs) {
			s[i].taken = true
			filler = append(filler, s[i].typed)
		}
	}
	return strings.Join(filler, " ")
}

// asksForSomething reports whether the words hold a request, and not only a name or a topic.
func (s sentence) asksForSomething() bool {
	return s.findKind() >= 0 || slices.ContainsFunc([]vocabulary{
		summaryWords, newsWords, linkWords, searchWords, sayWords, messageWords, whereWords, mentionWords, replyWords, joinWords, leaveWords, listWords,
	}, s.has)
}

// read decides what is asked for, once the period and the group are in base.
func (s sentence) read(base interpretation) []interpretation {
	orders := s.is(0, vocabulary{"manda envia escribe", "send write"}) && s.has(vocabulary{"a", "to"})
	if s.is(0, actWords) || orders {
		return nil
	}
	if interpretations := slices.Clone(s).addressed(base); interpretations != nil {
		return interpretations
	}
	// "Who left the keys" is no question about members.
	if interpretations := slices.Clone(s).membership(base); interpretations != nil && interpretations[0].Query != "" {
		s.takeAll(leaveWords)
		s.takeAll(joinWords)
		if s.findName(0) >= 0 || !s.has(articles) {
			return interpretations
		}
		return append(interpretations, s.guess(base)...)
	} else if interpretations != nil {
		return interpretations
	}
	hasPeriod := base.Since != "" || base.Until != ""
	switch {
	case s.findKind() >= 0:
		return s.ofKind(base)
	case s.has(linkWords):
		s.takeAll(shareWords)
		return s.about(base.with(linksTool), s.find(sayWords))
	case s.has(searchWords):
		return s.search(base)
	case s.has(sayWords), s.has(messageWords), s.has(ownWords):
		if interpretations := s.about(base.with(readTool), s.find(sayWords)); interpretations[len(interpretations)-1].narrows() {
			return interpretations
		}
		if s.has(mentionWords) || s.has(replyWords) {
			return nil // Who is meant was not understood.
		}
		return s.summary(base)
	case s.has(summaryWords), s.has(newsWords) && len(s) > 1 && (!s.has(whereWords) || s.has(vocabulary{"activo activos", "active"})):
		return s.summary(base)
	case s.content() == "" && s.has(listWords) && !hasPeriod:
		return []interpretation{{tool: groupsTool}}
	case s.content() == "" && (hasPeriod || base.Group != "" || s.has(vocabulary{"hay tal", "up"})):
		return s.summary(base)
	}
	return s.guess(base)
}
