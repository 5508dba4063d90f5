package match

import (
	"cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// mergeExtra fills blanks from any source. A better source, or the same one, also replaces what is there.
func mergeExtra(stored, seen record.Record) record.Extra {
	first, second := seen.Extra, stored.Extra
	// Two exports may name the same people differently, and would overwrite each other for ever.
	if rank(seen) < rank(stored) || seen.Source == record.Import && stored.Source == record.Import {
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
	// An export does not say when it was made. The later one ends later or, failing that, has more votes.
	later := cmp.Compare(seen.Poll.Votes(), stored.Poll.Votes())
	if stored.Source == record.Import && seen.Poll.Votes() > 0 { // The export of WhatsApp Web has no votes.
		later = cmp.Or(cmp.Compare(seen.AsOf, stored.AsOf), later, 1)
	}
	if later > 0 {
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
