package match

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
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
		return chatname.Visible(name)
	}
	if !strings.ContainsFunc(name, unicode.IsLetter) {
		return strings.Join(words, "")
	}
	return strings.Join(words, " ")
}

// senderKey is a person under the name that one source gives them.
type senderKey struct {
	source record.Source
	name   string
}

func (k matchKey) senderKey() senderKey {
	if k.Mine() {
		return senderKey{k.Source, "\x00me"}
	}
	if k.sender == "" {
		return senderKey{k.Source, k.SenderID}
	}
	return senderKey{k.Source, k.sender}
}

const maxAliases = 4096

// Aliases counts, for one group, the messages that showed two names to be one
// person. The zero value is ready to use.
type Aliases struct {
	votes map[senderKey]map[senderKey]int
}

func (a *Aliases) learn(stored, seen matchKey) {
	one, other := stored.senderKey(), seen.senderKey()
	if one == other || one.name == "" || other.name == "" {
		return
	}
	if a.votes == nil || len(a.votes) > maxAliases {
		a.votes = map[senderKey]map[senderKey]int{}
	}
	for _, link := range [][2]senderKey{{one, other}, {other, one}} {
		if a.votes[link[0]] == nil {
			a.votes[link[0]] = map[senderKey]int{}
		}
		a.votes[link[0]][link[1]]++
	}
}

// linkedToAnother reports whether one is known to be someone else in other's source.
func (a *Aliases) linkedToAnother(one, other senderKey) bool {
	for alias := range a.votes[one] {
		if alias.source == other.source && alias != other {
			return true
		}
	}
	return false
}

// senderSets holds the senders of the known records and of the offered ones.
type senderSets struct {
	aliases        *Aliases
	known, offered map[senderKey]bool
}

func newSenderSets(senders *Aliases, known, offered []matchKey) senderSets {
	sendersOf := func(records []matchKey) map[senderKey]bool {
		found := map[senderKey]bool{}
		for _, r := range records {
			found[r.senderKey()] = true
		}
		return found
	}
	return senderSets{senders, sendersOf(known), sendersOf(offered)}
}

func (r senderSets) compare(stored, seen matchKey) likeness {
	one, other := stored.senderKey(), seen.senderKey()
	votes := r.aliases.votes[one][other]
	switch {
	case stored.System && seen.System:
		return r.compareNotices(stored, seen)
	case stored.Mine() && seen.Mine():
		return samePerson
	case stored.FromMe != nil && seen.FromMe != nil && *stored.FromMe != *seen.FromMe:
		return otherPerson
	case stored.SenderID != "" && stored.SenderID == seen.SenderID, hasNumber(stored, seen.sender), hasNumber(seen, stored.sender), votes > 1:
		return samePerson
	case stored.sender != "" && stored.sender == seen.sender:
		return samePerson
	case one.name == "" || other.name == "":
		return maybeSame
	case r.known[senderKey{one.source, other.name}] && one.name != other.name, r.offered[senderKey{other.source, one.name}] && one.name != other.name:
		return otherPerson // One source uses both names.
	case votes > 0:
		return samePerson
	case r.aliases.linkedToAnother(one, other), r.aliases.linkedToAnother(other, one):
		return otherPerson
	case shareWord(stored.sender, seen.sender):
		return similarName
	}
	return maybeSame
}

func hasNumber(r matchKey, number string) bool {
	return number != "" && strings.HasPrefix(r.SenderID, number+"@")
}

func shareWord(a, b string) bool {
	words := strings.Fields(a)
	return slices.ContainsFunc(strings.Fields(b), func(word string) bool { return slices.Contains(words, word) })
}
