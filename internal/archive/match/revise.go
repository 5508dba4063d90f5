package match

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// rank orders sources by how much they know.
func rank(r record.Record) int {
	switch {
	case r.TrustedID():
		return 3
	case r.Source == record.Import:
		return 1
	}
	return 2
}

// revise returns a stored message as it stands after another sighting. Nothing
// known is ever erased, and a poorer source only adds what happened since.
func revise(stored, seen record.Record) (_ record.Record, changed bool) {
	next := stored
	if seen.Pending {
		seen.Media = ""
	} else if stored.Pending {
		next.Pending, next.Media, next.Body = false, seen.Media, seen.Body
	}
	better, poorer := rank(seen) > rank(stored), rank(seen) < rank(stored)
	if !poorer {
		takeDetails(&next, seen, better)
	}
	if next.Media == "" && !poorer || next.Media == record.MediaUnknown || better {
		next.Media = cmp.Or(seen.Media, next.Media)
	}
	if next.Media == record.MediaUnknown && seen.Media == "" && seen.Body != "" && seen.TrustedID() && !seen.Deleted {
		next.Media = "" // The placeholder turned out to be text.
	}
	if takesBody(stored, seen) {
		next.Body = seen.Body
	}
	next.Edited = stored.Edited || seen.Edited
	next.Deleted = stored.Deleted || seen.Deleted
	if seen.Reactions != nil && !seen.Deleted && (!poorer || seen.ReactionCount() > stored.ReactionCount()) &&
		!slices.Equal(sortedReactions(seen.Reactions), sortedReactions(stored.Reactions)) {
		next.Reactions = seen.Reactions
	}
	next.Extra = mergeExtra(stored, seen)
	if seen.AsOf != 0 && (next.Body != stored.Body || !reflect.DeepEqual(next.Poll, stored.Poll)) {
		next.AsOf = seen.AsOf
	}
	return revision(stored, next)
}

// revision numbers next as the revision after stored, if the two differ.
func revision(stored, next record.Record) (_ record.Record, changed bool) {
	if reflect.DeepEqual(next, stored) {
		return stored, false
	}
	next.Rev++
	return next, true
}

// takeDetails fills blanks and, from a better source, corrects what is there.
func takeDetails(r *record.Record, seen record.Record, better bool) {
	take := func(field *string, value string) {
		if value != "" && (better || *field == "") {
			*field = value
		}
	}
	if better {
		r.LocalID = r.ID() // The id must outlive a change of MsgID.
		r.Source, r.System = seen.Source, seen.System
		take(&r.ChatID, seen.ChatID)
		if seen.TrustedID() {
			r.TS = seen.TS
		}
	}
	take(&r.MsgID, seen.MsgID)
	take(&r.SenderID, seen.SenderID)
	take(&r.SenderName, seen.SenderName)
	take(&r.Filename, seen.Filename)
	if seen.FromMe != nil && (better || r.FromMe == nil) {
		r.FromMe = seen.FromMe
	}
	if seen.ReplyTo != nil {
		quote := *cmp.Or(r.ReplyTo, &record.Quote{})
		take(&quote.MsgID, seen.ReplyTo.MsgID)
		take(&quote.SenderName, seen.ReplyTo.SenderName)
		take(&quote.Body, seen.ReplyTo.Body)
		r.ReplyTo = &quote
	}
	r.Forwarded = r.Forwarded || seen.Forwarded
}

// takesBody reports whether the offered text replaces the stored one.
func takesBody(stored, seen record.Record) bool {
	switch {
	case seen.Body == "":
		return false
	case stored.Body == "":
		return rank(seen) >= rank(stored) || !wordedBySource(stored.Media)
	case seen.Deleted || stored.Edited && !seen.Edited:
		return false
	case seen.TrustedID():
		return true
	case stored.Source == record.Import && stored.Media == "poll" && stored.Poll == nil && seen.Poll != nil:
		return true // The stored text still has the options in it.
	case seen.Edited && stored.Source == record.Import && seen.AsOf > stored.AsOf:
		return comparableText(seen.Body) != comparableText(stored.Body)
	case seen.Edited && !stored.Edited, seen.Edited && rank(seen) == rank(stored) && seen.Source == record.Sweep:
		return comparableText(seen.Body) != comparableText(stored.Body)
	}
	return false
}

func sortedReactions(reactions []record.Reaction) []record.Reaction {
	return slices.SortedFunc(slices.Values(reactions), func(a, b record.Reaction) int { return cmp.Compare(a.Emoji, b.Emoji) })
}
