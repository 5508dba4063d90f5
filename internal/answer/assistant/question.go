package assistant

import (
	"slices"
	"strings"
	"time"
)

// interpret returns what a question may mean, likeliest first, or nothing. A later
// interpretation is used when an earlier one names nobody or finds nothing.
// today is midnight UTC of the asker's date.
func interpret(question string, groups []string, today time.Time, language string) []interpretation {
	s := split(question)
	var base interpretation
	period := s.takePeriod(today, language)
	base.Since, base.Until = formatDay(period.first), formatDay(period.last)
	searching := s.find(searchWords) >= 0
	base.Group = s.takeGroup(groups, s.find(summaryWords) >= 0 || s.find(linkWords) >= 0 && !searching)

	interpretations := slices.Clone(s).read(base)
	// A word that no rule knows is tried as a name and as a topic, but often means nothing.
	if base.ignored = s.takeFillerWords(); base.ignored != "" && !searching {
		interpretations = append(interpretations, s.read(base)...)
	}
	for i, r := range interpretations {
		if r.tool == digestTool && period == (days{}) {
			interpretations[i].Since, interpretations[i].Until = formatDay(today), formatDay(today)
		}
	}
	return interpretations
}

// takeFillerWords takes the unknown words that nothing marks as a name or a topic.
func (s sentence) takeFillerWords() string {
	var filler []string
	marked := false
	for i := range s {
		if !s.isContent(i) || s.is(i, newsWords) || s.is(i, actWords) {
			marked = s.is(i, articles) || s.is(i, fromWords) || s.is(i, inWords) || s.is(i, aboutWords) || s.is(i, sayWords)
			continue
		}
		if !marked && s[i].key != "" && !s.is(i+1, sayWords) && (i == 0 || !s[i:].capitalised()) {
			s[i].taken = true
			filler = append(filler, s[i].typed)
		}
	}
	return strings.Join(filler, " ")
}

// read decides what is asked for, once the period and the group are in base.
func (s sentence) read(base interpretation) []interpretation {
	hasPeriod := base.Since != "" || base.Until != ""
	switch {
	case s.is(0, actWords), s.is(0, vocabulary{"manda envia escribe", "send write"}) && s.find(vocabulary{"a", "to"}) > 0:
		return nil
	case s.find(linkWords) >= 0:
		return s.about(base.with(linksTool), s.find(sayWords))
	case s.find(searchWords) >= 0:
		return s.search(base)
	case s.find(sayWords) >= 0, s.find(messageWords) >= 0, s.find(selfWords) >= 0 && s.find(summaryWords) < 0:
		if interpretations := s.about(base.with(readTool), s.find(sayWords)); interpretations != nil {
			return interpretations
		}
		return s.summary(base)
	case s.find(summaryWords) >= 0, s.find(newsWords) >= 0 && len(s) > 1 && s.find(whereWords) < 0:
		return s.summary(base)
	case s.content() == "" && s.find(listWords) >= 0 && !hasPeriod:
		return []interpretation{{tool: groupsTool}}
	case s.content() == "" && (hasPeriod || base.Group != ""):
		return s.summary(base)
	}
	return s.guess(base)
}
