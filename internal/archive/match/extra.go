package match

import (
	"cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// mergeExtra fills blanks from any source. A source that is not poorer also replaces what is there.
func mergeExtra(stored, seen record.Record) record.Extra {
	first, second := seen.Extra, stored.Extra
	if rank(seen) < rank(stored) {
		first, second = second, first
	}
	return record.Extra{
		File:       mergeFile(stored.File, seen.File),
		Duration:   cmp.Or(first.Duration, second.Duration),
		Voice:      stored.Voice || seen.Voice,
		Transcript: cmp.Or(seen.Transcript, stored.Transcript),
		Poll:       mergePoll(stored, seen),
		Event:      cmp.Or(first.Event, second.Event),
		Location:   cmp.Or(first.Location, second.Location),
		Contacts:   firstFilled(first.Contacts, second.Contacts),
		Mentions:   firstFilled(first.Mentions, second.Mentions),
		Notice:     cmp.Or(first.Notice, second.Notice),
	}
}

func mergePoll(stored, seen record.Record) *record.Poll {
	if stored.Poll == nil || seen.Poll == nil || seen.TrustedID() {
		return cmp.Or(seen.Poll, stored.Poll)
	}
	// An export does not say when it was made, so the one with more votes is taken for the later.
	if more := seen.Poll.Votes() - stored.Poll.Votes(); more > 0 || more == 0 && rank(seen) >= rank(stored) {
		return seen.Poll
	}
	return stored.Poll
}

// mergeFile never gives up a kept file, nor a known reason for its absence.
func mergeFile(stored, seen *record.File) *record.File {
	if seen == nil || stored.Kept() || stored != nil && seen.State == record.FileMissing {
		return stored
	}
	return seen
}

// Amend returns a stored message with a file or a transcript added. Either may be nil.
func Amend(stored record.Record, file *record.File, transcript *record.Transcript) (_ record.Record, changed bool) {
	next := stored
	next.File, next.Transcript = mergeFile(stored.File, file), cmp.Or(transcript, stored.Transcript)
	return revision(stored, next)
}

func firstFilled[T any](first, second []T) []T {
	if len(first) > 0 {
		return first
	}
	return second
}
