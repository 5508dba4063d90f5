package archive

import "slices"

const unpaired = -1

// pairing decides which stored message, if any, each offered record is. Every
// stored message is claimed once, so equal messages are counted, not merged.
// The surest evidence is used first, for the whole batch.
type pairing struct {
	known    []filed
	offered  []Record
	partners []int
	claimed  []bool
	// open lists the offered records that may still find a partner.
	open []int

	knownTraits, offeredTraits []traits
}

// pair returns for each offered record its position in known, or unpaired.
func pair(known []filed, offered []Record, senders *aliases, series *Series) []int {
	p := pairing{known: known, offered: offered, partners: slices.Repeat([]int{unpaired}, len(offered)), claimed: make([]bool, len(known))}
	for position := range known {
		p.claimed[position] = series.has(known[position].Record)
	}
	p.open = firstSightings(offered)
	p.byMsgID()
	p.byLocalID()
	if p.narrow(); len(p.open) > 0 {
		p.byContent(senders)
	}
	return p.partners
}

// firstSightings leaves out repeats of a firm id, which share the first one's fate.
func firstSightings(offered []Record) []int {
	var first []int
	ids := map[string]bool{}
	for i := range offered {
		if !offered[i].firm() {
			first = append(first, i)
		} else if id := offered[i].MsgID; !ids[id] {
			first, ids[id] = append(first, i), true
		}
	}
	return first
}

// narrow keeps open only the unpaired records that have an unclaimed one near in time.
func (p *pairing) narrow() {
	near := map[int64]bool{}
	for position := range p.known {
		if minute := p.known[position].TS / 60; !p.claimed[position] {
			near[minute-1], near[minute], near[minute+1] = true, true, true
		}
	}
	p.open = slices.DeleteFunc(p.open, func(i int) bool { return p.partners[i] != unpaired || !near[p.offered[i].TS/60] })
}

func (p *pairing) join(i, position int) { p.partners[i], p.claimed[position] = position, true }

func (p *pairing) byMsgID() {
	holders := map[string][]int{}
	for position := range p.known {
		if id := p.known[position].MsgID; id != "" {
			holders[id] = append(holders[id], position)
		}
	}
	for _, i := range p.open {
		seen := &p.offered[i]
		for _, position := range holders[seen.MsgID] {
			stored := p.known[position].Record
			if sameFirmMessage(stored, seen) {
				p.join(i, position)
				break
			}
			if p.partners[i] == unpaired && !p.claimed[position] && (!stored.firm() || !seen.firm()) && bearsOutID(traitsOf(stored), traitsOf(seen)) {
				p.join(i, position)
			}
		}
	}
}

// bearsOutID checks an id that may have been recycled against time and content.
func bearsOutID(stored, seen traits) bool {
	if !sameTime(stored, seen, longSkew) || stored.FromMe != nil && seen.FromMe != nil && *stored.FromMe != *seen.FromMe {
		return false
	}
	return sameContent(stored, seen) || fittingContent(stored, seen) || changedContent(stored, seen)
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

// slot gathers the records that are worth comparing.
type slot struct {
	minute int64
	text   string
}

func (p *pairing) byContent(senders *aliases) {
	byText, byMinute := map[slot][]int{}, map[slot][]int{}
	for position := range p.known {
		stored := traitsOf(p.known[position].Record)
		p.knownTraits = append(p.knownTraits, stored)
		if minute := stored.TS / 60; !p.claimed[position] {
			byText[slot{minute, stored.text}] = append(byText[slot{minute, stored.text}], position)
			byMinute[slot{minute: minute}] = append(byMinute[slot{minute: minute}], position)
		}
	}
	for i := range p.offered {
		p.offeredTraits = append(p.offeredTraits, traitsOf(&p.offered[i]))
	}
	p.learnAliases(senders, byText)
	people := newRoster(senders, p.knownTraits, p.offeredTraits)

	withText := func(seen traits, minute int64) []int { return byText[slot{minute, seen.text}] }
	anyText := func(_ traits, minute int64) []int { return byMinute[slot{minute: minute}] }
	for _, round := range []struct {
		candidates func(traits, int64) []int
		content    func(stored, seen traits) bool
		sender     likeness
	}{
		{withText, sameContent, samePerson},
		{withText, sameContent, similarName},
		{anyText, fittingContent, similarName},
		{withText, sameContent, maybeSame},
		{anyText, fittingContent, maybeSame},
		{anyText, changedContent, similarName},
		{anyText, changedContent, maybeSame},
	} {
		for _, skew := range []int64{0, shortSkew} {
			p.round(round.candidates, func(stored, seen traits) bool {
				return sameTime(stored, seen, skew) && round.content(stored, seen) && people.compare(stored, seen) >= round.sender
			})
		}
	}
	// A phone dates its own messages by its own clock.
	p.round(withText, func(stored, seen traits) bool {
		return seen.distinctive() && stored.Source != seen.Source && sameTime(stored, seen, longSkew) && people.compare(stored, seen) >= similarName
	})
}

func (p *pairing) round(candidates func(traits, int64) []int, same func(stored, seen traits) bool) {
	for _, i := range p.open {
		seen := p.offeredTraits[i]
		for _, minute := range [...]int64{seen.TS / 60, seen.TS/60 - 1, seen.TS/60 + 1} {
			if p.partners[i] != unpaired {
				break
			}
			for _, position := range candidates(seen, minute) {
				if stored := p.knownTraits[position]; !p.claimed[position] && (!stored.firm() || !seen.firm()) && same(stored, seen) {
					p.join(i, position)
					break
				}
			}
		}
	}
}

// learnAliases takes two names for one person's when they share an id, or a
// long text that nobody else wrote in that minute.
func (p *pairing) learnAliases(senders *aliases, byText map[slot][]int) {
	offers := map[slot]int{}
	for _, seen := range p.offeredTraits {
		offers[slot{seen.TS / 60, seen.text}]++
	}
	for i, seen := range p.offeredTraits {
		at := slot{seen.TS / 60, seen.text}
		if p.partners[i] != unpaired {
			senders.learn(p.knownTraits[p.partners[i]], seen)
		} else if seen.distinctive() && offers[at] == 1 && len(byText[at]) == 1 {
			senders.learn(p.knownTraits[byText[at][0]], seen)
		}
	}
}
