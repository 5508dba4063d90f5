package archive

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// likeness is how sure it is that two records have one sender. Sources differ:
// the tap may know a profile name, an export an address-book name or a number.
type likeness int

const (
	otherPerson likeness = iota
	maybeSame
	similarName
	samePerson
)

// comparableName keeps a name's words, or a phone number's digits.
func comparableName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.Mn, unicode.Mc) || unicode.Is(unicode.Variation_Selector, r)
	})
	if len(words) == 0 {
		return plainName(name)
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return strings.Join(words, "")
	}
	return strings.Join(words, " ")
}

// persona is a person as one source calls them.
type persona struct {
	source Source
	name   string
}

func (t traits) persona() persona {
	if t.Mine() {
		return persona{t.Source, "\x00me"}
	}
	if t.sender == "" {
		return persona{t.Source, t.SenderID}
	}
	return persona{t.Source, t.sender}
}

const maxAliases = 4096

// aliases counts, for one group, the messages by which a persona was seen to be
// another source's.
type aliases struct{ votes map[persona]map[persona]int }

func (a *aliases) learn(stored, seen traits) {
	one, other := stored.persona(), seen.persona()
	if one == other || one.name == "" || other.name == "" {
		return
	}
	if a.votes == nil || len(a.votes) > maxAliases {
		a.votes = map[persona]map[persona]int{}
	}
	for _, link := range [][2]persona{{one, other}, {other, one}} {
		if a.votes[link[0]] == nil {
			a.votes[link[0]] = map[persona]int{}
		}
		a.votes[link[0]][link[1]]++
	}
}

// elsewhere reports whether one is known to be someone else in other's source.
func (a *aliases) elsewhere(one, other persona) bool {
	for alias := range a.votes[one] {
		if alias.source == other.source && alias != other {
			return true
		}
	}
	return false
}

// roster is who appears on each side of a comparison.
type roster struct {
	aliases        *aliases
	known, offered map[persona]bool
}

func newRoster(senders *aliases, known, offered []traits) roster {
	personas := func(records []traits) map[persona]bool {
		found := map[persona]bool{}
		for _, record := range records {
			found[record.persona()] = true
		}
		return found
	}
	return roster{senders, personas(known), personas(offered)}
}

func (r roster) compare(stored, seen traits) likeness {
	one, other := stored.persona(), seen.persona()
	votes := r.aliases.votes[one][other]
	switch {
	case stored.System && seen.System, stored.Mine() && seen.Mine():
		return samePerson
	case stored.FromMe != nil && seen.FromMe != nil && *stored.FromMe != *seen.FromMe:
		return otherPerson
	case stored.SenderID != "" && stored.SenderID == seen.SenderID, hasNumber(stored, seen.sender), hasNumber(seen, stored.sender), votes > 1:
		return samePerson
	case stored.sender != "" && stored.sender == seen.sender:
		return samePerson
	case one.name == "" || other.name == "":
		return maybeSame
	case r.known[persona{one.source, other.name}] && one.name != other.name, r.offered[persona{other.source, one.name}] && one.name != other.name:
		return otherPerson // One source uses both names.
	case votes > 0:
		return samePerson
	case r.aliases.elsewhere(one, other), r.aliases.elsewhere(other, one):
		return otherPerson
	case shareWord(stored.sender, seen.sender):
		return similarName
	}
	return maybeSame
}

func hasNumber(record traits, number string) bool {
	return number != "" && strings.HasPrefix(record.SenderID, number+"@")
}

func shareWord(a, b string) bool {
	words := strings.Fields(a)
	return slices.ContainsFunc(strings.Fields(b), func(word string) bool { return slices.Contains(words, word) })
}
