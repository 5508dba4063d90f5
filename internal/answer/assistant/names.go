package assistant

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A roster is the names and words of the archive. It is asked only about a word
// that no rule knows, because asking waits for the index.
type roster struct {
	loadNames func() ([]string, error)
	findWord  func(word string) (bool, error)

	loaded bool
	// people holds the words of each name.
	people [][]string
	err    error
}

func newRoster(ctx context.Context, r rules) *roster {
	return &roster{
		loadNames: func() ([]string, error) { return r.tools.PersonNames(ctx) },
		findWord: func(word string) (bool, error) {
			result, err := r.call(ctx, interpretation{tool: searchTool, Query: `"` + word + `"`, Limit: 1})
			return !isEmpty(result.Value), err
		},
	}
}

// has reports whether one person's name has all these words.
func (r *roster) has(keys ...string) bool {
	if !r.loaded {
		names, err := r.loadNames()
		for _, name := range names {
			r.people = append(r.people, split(name).keys())
		}
		r.loaded, r.err = true, cmp.Or(r.err, err)
	}
	return slices.ContainsFunc(r.people, func(name []string) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return !slices.Contains(name, key) })
	})
}

// isWritten reports whether a message has this very word.
func (r *roster) isWritten(word string) bool {
	found, err := r.findWord(word)
	r.err = cmp.Or(r.err, err)
	return found
}

// markNames marks each run of words that is somebody's name, or a phone number.
func (s sentence) markNames(names *roster) {
	for i := 0; i < len(s); i++ {
		run, length := s.run(i), 0
		for length < len(run) && run[length].key != "" && (names.has(run[:length+1].keys()...) || isNumber(run[length].key)) {
			length++
		}
		// "Martas messages" lacks its apostrophe.
		if length == 0 && len(run) > 0 && strings.HasSuffix(s[i].key, "s") && names.has(strings.TrimSuffix(s[i].key, "s")) {
			s[i].typed, length = s[i].typed[:len(s[i].typed)-1], 1
		}
		const shortestPhone = 7
		if all := strings.Join(run[:length].keys(), ""); length > 0 && (!isNumber(all) || len(all) >= shortestPhone) {
			s[i].nameLength = length
			i += length - 1
		}
	}
}

func isNumber(key string) bool { return strings.Trim(key, "+0123456789-") == "" }

// findName returns the position of the first free name from start on, or -1.
func (s sentence) findName(start int) int {
	for i := max(start, 0); i < len(s); i++ {
		if s[i].nameLength > 0 && !s[i].taken {
			return i
		}
	}
	return -1
}

// takeNameAt takes the name that findName found.
func (s sentence) takeNameAt(at int) string {
	name := s[at : at+s[at].nameLength]
	name.take()
	return name.typed()
}

// namesSeveral reports whether two people are joined by "and" or "or". One lookup has one sender.
func (s sentence) namesSeveral() bool {
	for at := s.findName(0); at >= 0; at = s.findName(at + 1) {
		if next := s.findName(at + 1); next > 0 && s.is(s.skipBack(next, vocabulary{"de el la", "from by"}), andWords) && !s[:at].has(aboutWords) {
			return true
		}
	}
	return false
}
