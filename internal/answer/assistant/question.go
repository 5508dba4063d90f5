package assistant

import (
	"slices"
	"strings"
	"time"
)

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
