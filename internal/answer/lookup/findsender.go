package lookup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// trailingID finds the number or id that ends "Luis (+34 600 11 22 33)", or that stands alone.
var trailingID = regexp.MustCompile(`(\d+@[a-z.]+|\d[\d\s\pZ\pP\p{Cf}]{6,})\)?$`)

// findSender returns a person's label and every key under which they wrote.
func findSender(wanted string, senders []search.Sender) (label string, keys []int64, err error) {
	people := peopleOf(senders)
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
	switch {
	case len(found) == 0:
		names := make([]string, len(people))
		for i, p := range people {
			names[i] = p.name()
		}
		near := chatname.Near(wanted, names)
		return "", nil, failure.New(failure.InvalidArgument, "Nobody called %q has written in the groups that were looked at.%s", wanted, nearNamesHint(near)).
			With("argument", "sender").With("near", near)
	case len(found) > 1:
		var candidates []string
		for _, p := range found[:min(len(found), maxCandidates)] {
			candidates = append(candidates, p.label(people))
		}
		return "", nil, failure.New(failure.InvalidArgument, "%q fits several people: %s. Name one of them.", wanted, quoted(candidates)).
			With("argument", "sender").With("candidates", candidates)
	}
	for _, s := range found[0].senders {
		keys = append(keys, s.Key)
	}
	return found[0].label(people), keys, nil
}

func senderRater(wanted string) func(search.Sender) int {
	rate := nameRater(wanted)
	isMe := slices.Contains([]string{"me", "yo", "you"}, strings.ToLower(wanted))
	id := strings.TrimSuffix(trailingID.FindString(wanted), ")")
	number := phoneNumber(strings.TrimSuffix(id, "@c.us"))
	return func(s search.Sender) int {
		switch {
		case s.ID != "" && (s.ID == wanted || s.ID == id), isMe && s.Mine, number != "" && number == numberOf(s):
			return fitsID
		case number != "" && search.SamePhone(number, numberOf(s)):
			return fitsExactly
		case isMe: // "Me" is not the start of Mercedes.
			return min(rate(s.Name), fitsFolded) / fitsFolded
		}
		return rate(s.Name)
	}
}
