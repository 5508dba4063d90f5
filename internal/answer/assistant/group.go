package assistant

import (
	"slices"
	"strings"
)

// takeWholeName takes the whole name of a group that has a word of time in it.
func (s sentence) takeWholeName(groups []string) string {
	for _, group := range groups {
		name := split(group)
		if name.content() == "" || len(name) < 2 && !name.has(looseTimeWords) || !name.has(timeWords) && !name.has(looseTimeWords) {
			continue
		}
		for i := range s {
			if s[i:].sharedPrefixLength(name) == len(name) {
				s[i : i+len(name)].take()
				return group
			}
		}
	}
	return ""
}

// takeGroup finds the longest run of words from a group's name, and takes it. Where
// the words could be a topic or a person, those around them must show that a group is meant.
func (s sentence) takeGroup(groups []string, names *roster) string {
	hasNoTopic := s.has(summaryWords) || !s.has(searchWords) && (s.has(linkWords) || s.findKind() >= 0 ||
		slices.ContainsFunc([]vocabulary{newsWords, joinWords, leaveWords}, s.has) && !s.has(sayWords))
	isGroup := func(start, end int) bool {
		lead := s.skipBack(start, articles)
		switch {
		case s.is(start, groupWords) || s.is(end, groupWords) || s.is(lead, inWords) || s.is(s.skipBack(start, groupLeadIns), groupWords):
			return true
		case s[:start].has(aboutWords):
			return false
		}
		// "Fotos de Marta" means a person, even beside a group called "Boda de Marta".
		isAll := slices.Concat(s[:start], s[end:]).content() == "" && !s.has(sayWords) && !s.has(searchWords) && !s.has(whereWords)
		isSource := s.is(lead, fromWords) && !s.has(sayWords) && !s.has(searchWords)
		return s.has(summaryWords) || (hasNoTopic || isAll || isSource) && !names.has(split(s[start:end].content()).keys()...)
	}
	var best sentence
	var matched []string
	for _, group := range groups {
		name := split(group)
		for i := range s {
			run := s[i : i+s[i:].sharedPrefixLength(name)]
			if len(run) < len(best) || run.content() == "" || !isGroup(i, i+len(run)) {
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
	return best.typed()
}

var groupLeadIns = vocabulary{"de del el la los las mi", "of the my"}

// namesAnotherGroup reports whether "and" or "or" is followed by a second group.
func (s sentence) namesAnotherGroup(groups []string) bool {
	for i := 1; i < len(s); i++ {
		lead := s.skipBack(i, vocabulary{"de del el la en", "in from the"})
		if s.is(lead, andWords) && lead > 0 && s[lead-1].taken && s.isContent(i) && s[i].nameLength == 0 &&
			slices.ContainsFunc(groups, func(group string) bool { return s[i:].sharedPrefixLength(split(group)) > 0 }) {
			return true
		}
	}
	return false
}

// sharedPrefixLength is the number of leading words of s that follow each other in name.
func (s sentence) sharedPrefixLength(name sentence) (longest int) {
	for start := range name {
		n := 0
		for n < len(s) && start+n < len(name) && !s[n].taken && s[n].key == name[start+n].key {
			n++
		}
		longest = max(longest, n)
	}
	return longest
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
	if name := s.run(start); len(name) > 0 && !isKnownWord(name[0].key) && s.find(searchWords) < 0 && s.find(sayWords) < at {
		defer name.take()
		return strings.Trim(name.content(), `"“”«»`)
	}
	// "The tennis group".
	if s.is(at, vocabulary{"", "group chat channel"}) && s.isContent(at-1) && !isKnownWord(s[at-1].key) && s.is(at-2, articles) {
		s[at-1].taken = true
		return s[at-1].typed
	}
	channels := slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return split(group).find(channelWords) < 0 })
	if s.is(at, channelWords) && len(channels) == 1 {
		return channels[0]
	}
	return ""
}
