package archive

import (
	"slices"
	"strings"
)

// filed is a record with the day whose file holds it, if any does yet. The
// record is shared, so a revision replaces it and never changes it.
type filed struct {
	*Record
	day Day
}

// reconcile returns the lines that the offered records add to the known ones.
func reconcile(known []filed, offered []Record, senders *aliases, series *Series) ([]filed, Result) {
	ids := make(localIDs, len(offered))
	for i := range offered {
		if !offered[i].firm() {
			offered[i].LocalID = ids.next(&offered[i])
		}
	}
	partners := pair(known, offered, senders, series)
	state := ledger{
		known: slices.Grow(known, len(offered)), lines: make([]filed, 0, len(offered)),
		ids: make(map[string]bool, len(known)+len(offered)), byMsgID: map[string][]int{},
	}
	for position := range known {
		state.note(position)
	}
	for i, position := range partners {
		seen := &offered[i]
		if position == unpaired && seen.firm() {
			position = state.firmTwin(seen)
		}
		state.settleMsgID(seen, position)
		if position == unpaired {
			for state.ids[seen.ID()] {
				seen.LocalID = ids.next(seen)
			}
			position = state.add(seen)
		} else {
			state.revise(position, seen)
		}
		series.claim(state.known[position].Record)
	}
	return state.lines, state.result
}

// ledger is the known messages as a batch changes them.
type ledger struct {
	known   []filed
	ids     map[string]bool
	byMsgID map[string][]int
	lines   []filed
	result  Result
}

func (l *ledger) note(position int) {
	record := l.known[position]
	l.ids[record.ID()] = true
	if record.MsgID != "" {
		l.byMsgID[record.MsgID] = append(l.byMsgID[record.MsgID], position)
	}
}

func (l *ledger) add(seen *Record) int {
	l.known = append(l.known, filed{Record: seen})
	l.note(len(l.known) - 1)
	l.lines = append(l.lines, filed{Record: seen})
	l.result.Added++
	return len(l.known) - 1
}

func (l *ledger) revise(position int, seen *Record) {
	stored := &l.known[position]
	next, changed := revise(*stored.Record, *seen)
	if !changed {
		l.result.Unchanged++
		return
	}
	stored.Record = new(next)
	l.note(position)
	l.lines = append(l.lines, *stored)
	l.result.Revised++
}

// firmTwin finds an earlier sighting in the same batch.
func (l *ledger) firmTwin(seen *Record) int {
	for _, position := range l.byMsgID[seen.MsgID] {
		if sameFirmMessage(l.known[position].Record, seen) {
			return position
		}
	}
	return unpaired
}

// settleMsgID leaves a recycled id with one message: the firm one, or the first.
func (l *ledger) settleMsgID(seen *Record, partner int) {
	for _, position := range l.byMsgID[seen.MsgID] {
		holder := &l.known[position]
		switch {
		case position == partner || holder.MsgID != seen.MsgID:
		case !seen.firm():
			seen.MsgID = ""
			return
		case !holder.firm():
			next := *holder.Record
			next.LocalID, next.MsgID, next.Rev = holder.ID(), "", holder.Rev+1
			holder.Record = &next
			l.lines = append(l.lines, *holder)
		}
	}
}

// sameFirmMessage also compares senders: they choose their messages' ids, and
// must not overwrite someone else's words by reusing one.
func sameFirmMessage(a, b *Record) bool {
	if !a.firm() || !b.firm() || a.MsgID != b.MsgID {
		return false
	}
	if a.Deleted && a.Body == "" || b.Deleted && b.Body == "" { // An admin's deletion may bear the admin's id.
		return true
	}
	if a.FromMe != nil && b.FromMe != nil && *a.FromMe != *b.FromMe {
		return false
	}
	// One person has an id on each of two servers, so only like ids compare.
	userA, serverA, _ := strings.Cut(a.SenderID, "@")
	userB, serverB, _ := strings.Cut(b.SenderID, "@")
	return userA == userB || serverA != serverB || userA == "" || userB == "" || a.System || b.System
}
