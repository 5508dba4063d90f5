package match

import (
	"cmp"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// literal is an imported line's claim to what its export said.
type literal struct {
	ts     int64
	text   string
	notice bool
}

// findMisreadings finds the lines that an earlier import made of the same entries
// without understanding them: it kept the entry's text as someone's words, or as a
// notice. It returns their positions by offered record, and keeps them out of the pairing.
func (p *pairing) findMisreadings() map[int]int {
	understood := map[string]bool{}
	for i := range p.offered {
		if p.offered[i].Written != "" {
			understood[p.offered[i].LocalID] = true
		}
	}
	suspects, times := map[literal][]int{}, map[int64]bool{}
	for position, stored := range p.known {
		if len(understood) == 0 || p.claimed[position] || stored.Source != record.Import || stored.Media != "" || understood[stored.LocalID] {
			continue
		}
		key := literal{stored.TS, comparableText(stored.Body), stored.System}
		if !stored.System {
			key.text = comparableText(stored.SenderName+":") + key.text
		}
		suspects[key], times[stored.TS] = append(suspects[key], position), true
	}
	found := map[int]int{}
	for i := range p.offered {
		seen := &p.offered[i]
		if !times[seen.TS] || seen.Written == "" {
			continue
		}
		_, afterSender, _ := strings.Cut(seen.Written, ": ")
		whole := comparableText(seen.Written)
		for _, key := range []literal{{seen.TS, whole, false}, {seen.TS, whole, true}, {seen.TS, comparableText(afterSender), true}} {
			if positions := suspects[key]; len(positions) > 0 && readDifferently(p.known[positions[0]].Record, seen) {
				found[i], p.claimed[positions[0]], suspects[key] = positions[0], true, positions[1:]
				break
			}
		}
	}
	return found
}

func readDifferently(stored, seen *record.Record) bool {
	a, b := keyOf(stored), keyOf(seen)
	return a.System != b.System || a.Media != b.Media || a.text != b.text || a.sender != b.sender
}

// correct gives a misread line the new reading. It keeps its id, so links to it stay valid.
func correct(stored, seen record.Record) record.Record {
	next := stored
	next.SenderName, next.Body, next.Media, next.System, next.Notice = seen.SenderName, seen.Body, seen.Media, seen.System, seen.Notice
	next.FromMe, next.Pending = cmp.Or(seen.FromMe, stored.FromMe), seen.Pending
	if next.System {
		next.FromMe = nil
	}
	next, _ = revise(next, seen)
	next.Rev = stored.Rev + 1
	return next
}

// withdraw takes back a misread line whose message the archive also has, or which is no message.
func (b *batchState) withdraw(position int) {
	next := *b.known[position].Record
	next.Withdrawn, next.Rev = true, next.Rev+1
	b.replace(position, next)
	b.Withdrawn++
}
