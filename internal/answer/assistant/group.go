package assistant

import (
	"slices"
	"strings"
)

// takeGroup finds the longest run of words from a group's name, and takes it.
// Unless anywhere is set, the words around it must show that a group is meant.
func (s sentence) takeGroup(groups []string, anywhere bool) string {
	var best sentence
	var matched []string
	for _, group := range groups {
		name := split(group)
		for i := range s {
			run := s[i : i+s[i:].sharedPrefixLength(name)]
			if len(run) < len(best) || run.content() == "" || !anywhere && !s.isGroupPosition(i, i+len(run)) {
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

// isGroupPosition reports whether s[start:end] stands where a group's name would.
func (s sentence) isGroupPosition(start, end int) bool {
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
