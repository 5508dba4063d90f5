package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func isMe(wanted string) bool {
	return strings.EqualFold(wanted, "me") || strings.EqualFold(wanted, "yo")
}

// findPerson picks the one whom an argument names. The asker may have no senders.
func (q *resolvedRequest) findPerson(argument, wanted string, people []*person) (*person, error) {
	if isMe(wanted) {
		if asker := q.findAsker(people); asker != nil {
			return asker, nil
		}
	}
	rate := senderRater(wanted)
	found := bestRated(people, func(p *person) (best int) {
		if strings.HasSuffix(wanted, ")") && wanted == p.nameAndID() {
			return fitsID
		}
		for _, s := range p.senders {
			best = max(best, rate(s))
		}
		return best
	})
	switch len(found) {
	case 1:
		return found[0], nil
	case 0:
		names := make([]string, len(people))
		for i, p := range people {
			names[i] = p.name()
		}
		near := chatname.Near(wanted, names)
		return nil, failure.New(failure.InvalidArgument, "Nobody called %q has written in the groups that were looked at.%s", wanted, nearNamesHint(near)).
			With("argument", argument).With("near", near)
	}
	var candidates []string
	for _, p := range found[:min(len(found), maxCandidates)] {
		candidates = append(candidates, p.label(people))
	}
	return nil, failure.New(failure.InvalidArgument, "%q fits several people: %s. Name one of them.", wanted, quoted(candidates)).
		With("argument", argument).With("candidates", candidates)
}

// findAsker returns nil if the archive cannot tell the user from others, as in an import.
func (q *resolvedRequest) findAsker(people []*person) *person {
	asker, told := &person{id: selfID}, len(q.asker) > 0
	if told {
		asker.id = senderID(search.Sender{ID: q.asker[0]})
	}
	for _, p := range people {
		isAsker := func(id string) bool {
			return p.id == senderID(search.Sender{ID: id}) || slices.ContainsFunc(p.senders, func(s search.Sender) bool { return s.ID == id })
		}
		if p.id == asker.id || slices.ContainsFunc(q.asker, isAsker) {
			asker.senders = append(asker.senders, p.senders...)
		}
		told = told || slices.ContainsFunc(p.senders, func(s search.Sender) bool { return s.Mine || s.NotMine })
	}
	if !told {
		return nil
	}
	return asker
}

// trailingID finds the number or id that ends "Luis (+34 600 11 22 33)", or that stands alone.
var trailingID = regexp.MustCompile(`(\d+@[a-z.]+|\d[\d\s\pZ\pP\p{Cf}]{6,})\)?$`)

func senderRater(wanted string) func(search.Sender) int {
	rate := nameRater(wanted)
	isYou := strings.EqualFold(wanted, "you")
	id := strings.TrimSuffix(trailingID.FindString(wanted), ")")
	number := phoneNumber(strings.TrimSuffix(id, "@c.us"))
	return func(s search.Sender) int {
		switch {
		case s.ID != "" && (s.ID == wanted || s.ID == id), isYou && s.Mine, number != "" && number == numberOf(s):
			return fitsID
		case number != "" && search.SamePhone(number, numberOf(s)):
			return fitsExactly
		case isYou, isMe(wanted): // "Me" is not the start of Mercedes.
			return min(rate(s.Name), fitsFolded) / fitsFolded
		}
		return rate(s.Name)
	}
}
