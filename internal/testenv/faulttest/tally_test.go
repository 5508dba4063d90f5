package faulttest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// tally counts what happened, by name.
type tally struct {
	mutex  sync.Mutex
	counts map[string]int
}

func newTally() *tally { return &tally{counts: map[string]int{}} }

func (t *tally) add(name string, n int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.counts[name] += n
}

func (t *tally) sum(names ...string) (n int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, name := range names {
		n += t.counts[name]
	}
	return n
}

// addSentences counts those that the user typed, and not the drafts that the account began with.
func (t *tally) addSentences(sentences []sentence) {
	t.add("sentences", count(sentences, func(s sentence) bool { return len(s.chats) > 1 && !s.cutShort }))
	t.add("sentences cut short by a slow machine", count(sentences, func(s sentence) bool { return s.cutShort }))
}

func (t *tally) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(t.counts)) {
		lines = append(lines, fmt.Sprintf("\n%6d %s", t.counts[name], name))
	}
	return strings.Join(lines, "")
}
