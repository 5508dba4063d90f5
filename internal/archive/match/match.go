// Package match decides which offered records are messages that the archive
// already has, and merges what they add. It touches no file.
package match

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// Stored is a record and the date of the file that holds it, which is empty for
// a new message. The record is shared, so a revision replaces it and never changes it.
type Stored struct {
	*record.Record
	Day string
}

// Outcome is the lines to append, and what became of the offered records.
type Outcome struct {
	Lines                     []Stored
	Added, Revised, Unchanged int
	// Withdrawn counts the stored lines that turned out to be no messages of their own.
	Withdrawn int
}

// Reconcile compares offered records with the known ones of the same group. It
// sets the LocalID of offered records, and adds to senders and claims. claims may be nil.
func Reconcile(known []Stored, offered []record.Record, senders *Aliases, claims Claims) Outcome {
	ids := make(record.LocalIDs, len(offered))
	for i := range offered {
		if !offered[i].TrustedID() {
			offered[i].LocalID = ids.Next(&offered[i])
		}
	}
	partners, misread := pair(known, offered, senders, claims)
	state := batchState{
		known: slices.Grow(known, len(offered)), ids: make(map[string]bool, len(known)+len(offered)), byMsgID: map[string][]int{},
	}
	for position := range known {
		state.index(position)
	}
	placed := make([]placement, 0, len(offered))
	for i, position := range partners {
		seen := &offered[i]
		wrong, wasMisread := misread[i]
		if wasMisread && (position != unpaired || seen.Withdrawn) {
			state.withdraw(wrong)
		}
		if seen.Withdrawn {
			continue
		}
		inOrder := true
		if position == unpaired && seen.TrustedID() {
			position = state.earlierInBatch(seen)
			inOrder = position == unpaired
		}
		state.resolveRecycledID(seen, position)
		at := placement{position: position}
		switch {
		case position != unpaired:
			before := *state.known[position].Record
			// The tap reports a change to a message when it happens, which says nothing of its place.
			if state.revise(position, seen) && before.TrustedID() && seen.TrustedID() {
				inOrder = false
			}
			at.arrived = before.TS != state.known[position].TS
		case wasMisread:
			at.position = wrong
			state.replace(wrong, correct(*state.known[wrong].Record, *seen))
			state.Revised++
		default:
			for state.ids[seen.ID()] {
				seen.LocalID = ids.Next(seen)
			}
			at = placement{state.add(seen), true, true}
		}
		if inOrder {
			placed = append(placed, at)
		}
		claims.add(state.known[at.position].Record)
	}
	state.keepOrder(placed)
	return state.Outcome
}

// batchState holds the known messages while a batch changes them.
type batchState struct {
	known   []Stored
	ids     map[string]bool
	byMsgID map[string][]int
	Outcome
}

func (b *batchState) index(position int) {
	r := b.known[position]
	b.ids[r.ID()] = true
	if r.MsgID != "" {
		b.byMsgID[r.MsgID] = append(b.byMsgID[r.MsgID], position)
	}
}

func (b *batchState) add(seen *record.Record) int {
	b.known = append(b.known, Stored{Record: seen})
	b.index(len(b.known) - 1)
	b.Lines = append(b.Lines, Stored{Record: seen})
	b.Added++
	return len(b.known) - 1
}

func (b *batchState) revise(position int, seen *record.Record) (changed bool) {
	next, changed := revise(*b.known[position].Record, *seen)
	if changed {
		b.replace(position, next)
		b.Revised++
	} else {
		b.Unchanged++
	}
	return changed
}

// replace appends a later revision of a known message.
func (b *batchState) replace(position int, next record.Record) {
	b.known[position].Record = &next
	b.index(position)
	b.Lines = append(b.Lines, b.known[position])
}

// earlierInBatch finds a message with the same trusted id that this batch has already added.
func (b *batchState) earlierInBatch(seen *record.Record) int {
	for _, position := range b.byMsgID[seen.MsgID] {
		if sameTrustedID(b.known[position].Record, seen) {
			return position
		}
	}
	return unpaired
}

// resolveRecycledID lets only one message keep an id: the one whose id is trusted, or else the first.
func (b *batchState) resolveRecycledID(seen *record.Record, partner int) {
	for _, position := range b.byMsgID[seen.MsgID] {
		holder := &b.known[position]
		switch {
		case position == partner || holder.MsgID != seen.MsgID:
		case !seen.TrustedID():
			seen.MsgID = ""
			return
		case !holder.TrustedID():
			next := *holder.Record
			next.LocalID, next.MsgID, next.Rev = holder.ID(), "", holder.Rev+1
			b.replace(position, next)
		}
	}
}

// sameTrustedID also compares the senders. A sender chooses a message's id, and
// must not be able to overwrite someone else's words by reusing one.
func sameTrustedID(a, b *record.Record) bool {
	if !a.TrustedID() || !b.TrustedID() || a.MsgID != b.MsgID {
		return false
	}
	if a.Deleted && a.Body == "" || b.Deleted && b.Body == "" { // An admin's deletion may bear the admin's id.
		return true
	}
	if a.FromMe != nil && b.FromMe != nil && *a.FromMe != *b.FromMe {
		return false
	}
	// One person has an id on each of two servers, so only ids of one server are compared.
	userA, serverA, _ := strings.Cut(a.SenderID, "@")
	userB, serverB, _ := strings.Cut(b.SenderID, "@")
	return userA == userB || serverA != serverB || userA == "" || userB == "" || a.System || b.System
}
