package lookup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// findSender returns a person's name and every key under which they wrote.
// Senders are one person when they share a name or an id.
func findSender(wanted string, senders []search.Sender) (name string, keys []int64, err error) {
	rate := nameRater(wanted)
	isMe := slices.Contains([]string{"me", "yo", "you"}, strings.ToLower(wanted))
	number := phoneNumber(wanted)
	byID := func(s search.Sender) bool {
		user, _, _ := strings.Cut(s.ID, "@")
		return s.ID == wanted || number != "" && (user == number || phoneNumber(s.Name) == number)
	}
	found := bestRated(senders, func(s search.Sender) int {
		switch {
		case byID(s), isMe && s.Mine:
			return fitsExactly
		case isMe: // "Me" is not the start of Mercedes.
			return min(rate(s.Name), fitsFolded) / fitsFolded
		}
		// Phones spell one person with and without accents.
		return min(rate(s.Name), fitsFolded)
	})
	if len(found) == 0 {
		near := chatname.Near(wanted, senderNames(senders))
		return "", nil, failure.New(failure.InvalidArgument, "Nobody called %q has written in the groups that were looked at.%s", wanted, nearNamesHint(near)).
			With("argument", "sender").With("near", near)
	}
	isOther := func(s search.Sender) bool { return s.Name != wanted }
	if exact := slices.DeleteFunc(slices.Clone(found), isOther); len(exact) > 0 && len(distinctPeople(found)) > 1 {
		found = exact
	}
	if people := distinctPeople(found); len(people) > 1 && !isMe && !byID(found[0]) {
		candidates := senderNames(people[:min(len(people), maxCandidates)])
		return "", nil, failure.New(failure.InvalidArgument, "%q fits several people: %s. Name one of them.", wanted, quoted(candidates)).
			With("argument", "sender").With("candidates", candidates)
	}
	for _, s := range senders {
		if slices.ContainsFunc(found, func(f search.Sender) bool { return f.Key == s.Key || f.ID != "" && f.ID == s.ID }) {
			keys = append(keys, s.Key)
		}
	}
	return senderNames(found[:1])[0], keys, nil
}

// distinctPeople keeps the first sender of each person, up to one more than can be listed.
func distinctPeople(senders []search.Sender) []search.Sender {
	var people []search.Sender
	for _, s := range senders {
		same := func(other search.Sender) bool {
			if s.ID != "" && other.ID != "" {
				return s.ID == other.ID || s.Name == other.Name
			}
			return slices.Equal(nameWords(s.Name), nameWords(other.Name))
		}
		if len(people) <= maxCandidates && !slices.ContainsFunc(people, same) {
			people = append(people, s)
		}
	}
	return people
}

// phoneNumber returns the digits of text if it is a telephone number.
func phoneNumber(text string) string {
	const shortest = 7
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune("+-() \u00A0", r) {
			return -1
		}
		return r
	}, text)
	if len(digits) < shortest || strings.Trim(digits, "0123456789") != "" {
		return ""
	}
	return digits
}

func senderNames(senders []search.Sender) []string {
	names := make([]string, len(senders))
	for i, s := range senders {
		names[i] = Clip(cmp.Or(archive.Record{SenderID: s.ID, SenderName: s.Name, FromMe: &s.Mine}.Author(), "?"), maxName)
	}
	return names
}
