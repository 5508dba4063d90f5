package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/notice"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

// subject is what a notice is about, apart from its wording. Its fields are empty where that is not known.
type subject struct {
	topic  string
	people []record.Person
}

func subjectOf(r *record.Record) (about subject) {
	read := r.Notice
	if read == nil {
		about.topic, read = notice.Read(r.Body)
	}
	if read != nil {
		const enough = 16 // Each is compared with each.
		about = subject{string(read.Kind), read.People[:min(len(read.People), enough)]}
	}
	if about.topic == string(record.NoticeJoined) { // One whom an admin lets in is added for some, and has joined for others.
		about.topic = string(record.NoticeAdded)
	}
	return about
}

// compareNotices says how sure it is that two wordings tell of one event.
func (r senderSets) compareNotices(stored, seen matchKey) likeness {
	one, other := stored.about, seen.about
	switch {
	case stored.text == seen.text:
		return samePerson
	case one.topic == "" || other.topic == "":
		return maybeSame
	case one.topic != other.topic:
		return otherPerson
	case len(one.people) == 0 || len(other.people) == 0:
		return similarName
	}
	best := otherPerson
	for _, a := range one.people {
		for _, b := range other.people {
			best = max(best, r.comparePeople(stored.Source, seen.Source, a, b))
		}
	}
	return best
}

// comparePeople allows for a number that has since got a name, and for an export from another member's phone.
func (r senderSets) comparePeople(storedBy, seenBy record.Source, a, b record.Person) likeness {
	names := []string{comparableName(a.Name), comparableName(b.Name)}
	unnamed := func(name string) bool { return !strings.ContainsFunc(name, unicode.IsLetter) }
	switch {
	case a.Me && b.Me, a.ID != "" && a.ID == b.ID, shareWord(names[0], names[1]),
		r.aliases.votes[senderKey{storedBy, names[0]}][senderKey{seenBy, names[1]}] > 0:
		return similarName
	case storedBy != seenBy, slices.Contains(names, ""), unnamed(names[0]) != unnamed(names[1]):
		return maybeSame
	}
	return otherPerson
}
