package lookup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/search"
)

// How well a name fits what was asked for. Only the best fits count.
const (
	noFit = iota
	fitsWordStarts
	fitsWords
	fitsFolded
	fitsExactly
)

const maxCandidates = 20

// fitter rates names against wanted, without regard to case, accents, emoji or word order.
func fitter(wanted string) func(name string) int {
	parts := nameWords(wanted)
	return func(name string) int {
		if name == wanted {
			return fitsExactly
		}
		words := nameWords(name)
		allIn := func(fits func(word, part string) bool) bool {
			return !slices.ContainsFunc(parts, func(part string) bool {
				return !slices.ContainsFunc(words, func(word string) bool { return fits(word, part) })
			})
		}
		switch {
		case len(parts) == 0:
			return noFit
		case slices.Equal(words, parts):
			return fitsFolded
		case allIn(func(word, part string) bool { return word == part }):
			return fitsWords
		case allIn(strings.HasPrefix):
			return fitsWordStarts
		}
		return noFit
	}
}

// nameWords leaves out emoji, unless a name has nothing else.
func nameWords(name string) []string {
	words := search.Words(name)
	if plain := slices.DeleteFunc(slices.Clone(words), isEmoji); len(plain) > 0 {
		return plain
	}
	return words
}

// best returns the items with the highest rating, or none if nothing fits.
func best[T any](items []T, rate func(T) int) []T {
	var found []T
	highest := noFit + 1
	for _, item := range items {
		rating := rate(item)
		if rating > highest {
			highest, found = rating, nil
		}
		if rating == highest {
			found = append(found, item)
		}
	}
	return found
}

// findGroup answers for a hidden group as for one that does not exist, since groups holds neither.
func findGroup(wanted string, groups []archive.Group) (archive.Group, error) {
	slug, isFolder := strings.CutSuffix(wanted, "/")
	fit := fitter(wanted)
	found := best(groups, func(group archive.Group) int {
		if isFolder && group.Slug == slug || slices.Contains(group.ChatIDs, wanted) {
			return 2*fitsExactly + 1
		}
		// A former name counts for a little less than the present one.
		rating := 2 * fit(group.Name)
		for _, former := range group.FormerNames {
			rating = max(rating, 2*fit(former)-1)
		}
		if group.Slug == wanted {
			return max(rating, 2*fitsFolded)
		}
		return rating
	})
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		candidates := groupLabels(found)
		return archive.Group{}, failure.New(failure.ChatAmbiguous, "%q fits several archived groups: %s. Name one of them.", wanted, quoted(candidates)).
			With("argument", "group").With("candidates", candidates)
	}
	names := make([]string, len(groups))
	for i, group := range groups {
		names[i] = Clip(group.Name, maxName)
	}
	near := chatname.Near(wanted, names)
	return archive.Group{}, failure.New(failure.ChatNotFound, "The archive has no group called %q.%s archive_groups lists them.", wanted, hint(near)).
		With("argument", "group").With("near", near)
}

// groupLabels gives what to pass to get each group: its name or, among namesakes, its folder.
func groupLabels(groups []archive.Group) []string {
	var labels []string
	for i, group := range groups[:min(len(groups), maxCandidates)] {
		labels = append(labels, Clip(group.Name, maxName))
		if slices.ContainsFunc(groups, func(other archive.Group) bool { return other.Slug != group.Slug && other.Name == group.Name }) {
			labels[i] = group.Slug + "/"
		}
	}
	return labels
}

// findSender returns a person's name and every key under which they wrote.
// Senders are one person when they share a name or an id.
func findSender(wanted string, senders []search.Sender) (name string, keys []int64, err error) {
	fit := fitter(wanted)
	isMe := slices.Contains([]string{"me", "yo", "you"}, strings.ToLower(wanted))
	number := phoneNumber(wanted)
	byID := func(s search.Sender) bool {
		user, _, _ := strings.Cut(s.ID, "@")
		return s.ID == wanted || number != "" && (user == number || phoneNumber(s.Name) == number)
	}
	found := best(senders, func(s search.Sender) int {
		switch {
		case byID(s), isMe && s.Mine:
			return fitsExactly
		case isMe: // "Me" is not the start of Mercedes.
			return min(fit(s.Name), fitsFolded) / fitsFolded
		}
		// Phones spell one person with and without accents.
		return min(fit(s.Name), fitsFolded)
	})
	if len(found) == 0 {
		near := chatname.Near(wanted, senderNames(senders))
		return "", nil, failure.New(failure.InvalidArgument, "Nobody called %q has written in the groups that were looked at.%s", wanted, hint(near)).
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

func hint(near []string) string {
	if len(near) == 0 {
		return ""
	}
	return " Near names: " + quoted(near) + "."
}

func quoted(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = fmt.Sprintf("%q", name)
	}
	return strings.Join(list, ", ")
}

func isEmoji(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.So, r) })
}
