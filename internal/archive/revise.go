package archive

import (
	"cmp"
	"reflect"
	"slices"
)

// firm reports whether the record's MsgID is WhatsApp's own word. The page's
// markup, which a sweep reads, has been seen to recycle ids.
func (r *Record) firm() bool {
	return r.MsgID != "" && r.Source != SourceSweep && r.Source != SourceImport
}

// rank orders sources by how much they know.
func (r *Record) rank() int {
	switch {
	case r.firm():
		return 3
	case r.Source == SourceImport:
		return 1
	}
	return 2
}

// revise returns a stored message as it stands after another sighting. Nothing
// known is ever erased, and a poorer source only adds what happened since.
func revise(stored, seen Record) (_ Record, changed bool) {
	next := stored
	better, poorer := seen.rank() > stored.rank(), seen.rank() < stored.rank()
	if !poorer {
		next.takeDetails(seen, better)
	}
	if next.Media == "" && !poorer || next.Media == MediaUnknown || better {
		next.Media = cmp.Or(seen.Media, next.Media)
	}
	if next.Media == MediaUnknown && seen.Media == "" && seen.Body != "" && seen.firm() && !seen.Deleted {
		next.Media = "" // What could not be made out was text.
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
	if reflect.DeepEqual(next, stored) {
		return stored, false
	}
	next.Rev++
	return next, true
}

// takeDetails fills blanks and, from a better source, corrects what is there.
func (r *Record) takeDetails(seen Record, better bool) {
	take := func(field *string, value string) {
		if value != "" && (better || *field == "") {
			*field = value
		}
	}
	if better {
		r.LocalID = r.ID() // The id must outlive a change of MsgID.
		r.Source, r.System = seen.Source, seen.System
		take(&r.ChatID, seen.ChatID)
		if seen.firm() {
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
		quote := *cmp.Or(r.ReplyTo, &Quote{})
		take(&quote.MsgID, seen.ReplyTo.MsgID)
		take(&quote.SenderName, seen.ReplyTo.SenderName)
		take(&quote.Body, seen.ReplyTo.Body)
		r.ReplyTo = &quote
	}
	r.Forwarded = r.Forwarded || seen.Forwarded
}

func takesBody(stored, seen Record) bool {
	switch {
	case seen.Body == "":
		return false
	case stored.Body == "":
		return seen.rank() >= stored.rank() || !isDescribed(stored.Media)
	case seen.Deleted || stored.Edited && !seen.Edited:
		return false
	case seen.firm():
		return true
	case seen.Edited && !stored.Edited, seen.Edited && seen.rank() == stored.rank() && seen.Source == SourceSweep:
		return comparableText(seen.Body) != comparableText(stored.Body)
	}
	return false
}

func sortedReactions(reactions []Reaction) []Reaction {
	return slices.SortedFunc(slices.Values(reactions), func(a, b Reaction) int { return cmp.Compare(a.Emoji, b.Emoji) })
}
