package match

import (
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

const unpaired = -1

// pairing decides which stored message, if any, each offered record is. Every
// stored message is claimed once, so equal messages are counted, not merged.
// The surest evidence is used first, for the whole batch.
type pairing struct {
	known    []Stored
	offered  []record.Record
	partners []int
	claimed  []bool
	// pending lists the offered records that may still find a partner.
	pending []int

	knownKeys, offeredKeys []matchKey
}

// pair returns for each offered record its position in known, or unpaired, and
// for some the position of a line that misread it.
func pair(known []Stored, offered []record.Record, senders *Aliases, claims Claims) (partners []int, misread map[int]int) {
	p := pairing{known: known, offered: offered, partners: slices.Repeat([]int{unpaired}, len(offered)), claimed: make([]bool, len(known))}
	for position := range known {
		p.claimed[position] = claims[known[position].ID()] || known[position].Withdrawn
	}
	misread = p.findMisreadings()
	p.pending = firstSightings(offered)
	p.byMsgID()
	p.byLocalID()
	if p.dropSettled(); len(p.pending) > 0 {
		p.byContent(senders)
	}
	return p.partners, misread
}

// firstSightings leaves out repeats of a trusted id. They follow the first record with that id.
func firstSightings(offered []record.Record) []int {
	var first []int
	ids := map[string]bool{}
	for i := range offered {
		if offered[i].Withdrawn {
			continue
		}
		if !offered[i].TrustedID() {
			first = append(first, i)
		} else if id := offered[i].MsgID; !ids[id] {
			first, ids[id] = append(first, i), true
		}
	}
	return first
}

// dropSettled keeps only the unpaired records that have an unclaimed stored one near in time.
func (p *pairing) dropSettled() {
	near := map[int64]bool{}
	for position := range p.known {
		if minute := p.known[position].TS / 60; !p.claimed[position] {
			near[minute-1], near[minute], near[minute+1] = true, true, true
		}
	}
	p.pending = slices.DeleteFunc(p.pending, func(i int) bool { return p.partners[i] != unpaired || !near[p.offered[i].TS/60] })
}

func (p *pairing) join(i, position int) { p.partners[i], p.claimed[position] = position, true }

func (p *pairing) byMsgID() {
	holders := map[string][]int{}
	for position := range p.known {
		if id := p.known[position].MsgID; id != "" {
			holders[id] = append(holders[id], position)
		}
	}
	for _, i := range p.pending {
		seen := &p.offered[i]
		for _, position := range holders[seen.MsgID] {
			stored := p.known[position].Record
			if sameTrustedID(stored, seen) {
				p.join(i, position)
				break
			}
			if p.partners[i] == unpaired && !p.claimed[position] && (!stored.TrustedID() || !seen.TrustedID()) && confirmsID(keyOf(stored), keyOf(seen)) {
				p.join(i, position)
			}
		}
	}
}

// confirmsID checks an id that may have been recycled against time and content.
func confirmsID(stored, seen matchKey) bool {
	if !sameTime(stored, seen, longSkew) || stored.FromMe != nil && seen.FromMe != nil && *stored.FromMe != *seen.FromMe {
		return false
	}
	return sameContent(stored, seen) || compatibleContent(stored, seen) || changedContent(stored, seen)
}

// byLocalID recognises what the same source offered before.
func (p *pairing) byLocalID() {
	positions := map[string]int{}
	for position := range p.known {
		if id := p.known[position].LocalID; id != "" {
			positions[id] = position
		}
	}
	for i := range p.offered {
		if position, found := positions[p.offered[i].LocalID]; found && p.partners[i] == unpaired && !p.claimed[position] {
			p.join(i, position)
		}
	}
}

// bucket groups the records that are worth comparing.
type bucket struct {
	minute int64
	text   string
}

// byContent pairs in rounds, from the surest agreement of text and sender to the weakest.
func (p *pairing) byContent(senders *Aliases) {
	byText, byMinute := map[bucket][]int{}, map[bucket][]int{}
	for position := range p.known {
		stored := keyOf(p.known[position].Record)
		if stored.System && !p.claimed[position] {
			stored.about = subjectOf(stored.Record)
		}
		p.knownKeys = append(p.knownKeys, stored)
		if minute := stored.TS / 60; !p.claimed[position] {
			byText[bucket{minute, stored.text}] = append(byText[bucket{minute, stored.text}], position)
			byMinute[bucket{minute: minute}] = append(byMinute[bucket{minute: minute}], position)
		}
	}
	for i := range p.offered {
		seen := keyOf(&p.offered[i])
		if seen.System && p.partners[i] == unpaired {
			seen.about = subjectOf(seen.Record)
		}
		p.offeredKeys = append(p.offeredKeys, seen)
	}
	p.learnAliases(senders, byText)
	people := newSenderSets(senders, p.knownKeys, p.offeredKeys)

	withText := func(seen matchKey, minute int64) []int { return byText[bucket{minute, seen.text}] }
	anyText := func(_ matchKey, minute int64) []int { return byMinute[bucket{minute: minute}] }
	for _, round := range []struct {
		candidates func(matchKey, int64) []int
		content    func(stored, seen matchKey) bool
		sender     likeness
	}{
		{withText, sameContent, samePerson},
		{withText, sameContent, similarName},
		{anyText, compatibleContent, similarName},
		{withText, sameContent, maybeSame},
		{anyText, compatibleContent, maybeSame},
		{anyText, changedContent, similarName},
		{anyText, changedContent, maybeSame},
	} {
		for _, skew := range []int64{0, shortSkew} {
			p.round(round.candidates, func(stored, seen matchKey) bool {
				return sameTime(stored, seen, skew) && round.content(stored, seen) && people.compare(stored, seen) >= round.sender
			})
		}
	}
	// A phone dates its own messages by its own clock, so a long text may be further off.
	p.round(withText, func(stored, seen matchKey) bool {
		return seen.distinctive() && stored.Source != seen.Source && sameTime(stored, seen, longSkew) && people.compare(stored, seen) >= similarName
	})
}

func (p *pairing) round(candidates func(matchKey, int64) []int, same func(stored, seen matchKey) bool) {
	for _, i := range p.pending {
		seen := p.offeredKeys[i]
		for _, minute := range [...]int64{seen.TS / 60, seen.TS/60 - 1, seen.TS/60 + 1} {
			if p.partners[i] != unpaired {
				break
			}
			for _, position := range candidates(seen, minute) {
				if stored := p.knownKeys[position]; !p.claimed[position] && (!stored.TrustedID() || !seen.TrustedID()) && same(stored, seen) {
					p.join(i, position)
					break
				}
			}
		}
	}
}

// learnAliases links two sender names when their records share an id, or a
// long text that nobody else wrote in that minute.
func (p *pairing) learnAliases(senders *Aliases, byText map[bucket][]int) {
	offers := map[bucket]int{}
	for _, seen := range p.offeredKeys {
		offers[bucket{seen.TS / 60, seen.text}]++
	}
	for i, seen := range p.offeredKeys {
		at := bucket{seen.TS / 60, seen.text}
		if p.partners[i] != unpaired {
			senders.learn(p.knownKeys[p.partners[i]], seen)
		} else if seen.distinctive() && offers[at] == 1 && len(byText[at]) == 1 {
			senders.learn(p.knownKeys[byText[at][0]], seen)
		}
	}
}
