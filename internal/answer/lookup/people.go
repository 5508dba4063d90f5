package lookup

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// A person is the senders that are one human being, busiest first.
type person struct {
	senders []search.Sender
	// id is their phone number as "+34600112233", else WhatsApp's id, "me" or nothing.
	id string
}

// peopleOf sorts senders into people. An id tells people apart, and a name does
// not. An imported message has only a name: it goes to the one person of that
// name in its group or, failing that, in all groups.
func peopleOf(senders []search.Sender) []*person {
	type nameIn struct{ slug, name string }
	ids, names, bearers := make([]string, len(senders)), make([]string, len(senders)), map[nameIn][]string{}
	aliases := aliasesOf(senders)
	for i, s := range senders {
		ids[i], names[i] = cmp.Or(aliases[senderID(s)], senderID(s)), foldName(s.Name)
		for _, where := range []nameIn{{s.Slug, names[i]}, {"", names[i]}} {
			if ids[i] != "" && names[i] != "" && !slices.Contains(bearers[where], ids[i]) {
				bearers[where] = append(bearers[where], ids[i])
			}
		}
	}
	var people []*person
	byKey := map[string]*person{}
	for i, s := range senders {
		for _, where := range []nameIn{{s.Slug, names[i]}, {"", names[i]}} {
			if ids[i] == "" && len(bearers[where]) == 1 {
				ids[i] = bearers[where][0]
			}
		}
		key := cmp.Or(ids[i], " "+names[i])
		if byKey[key] == nil {
			byKey[key] = &person{id: ids[i]}
			people = append(people, byKey[key])
		}
		byKey[key].senders = append(byKey[key].senders, s)
	}
	return people
}

const selfID = "me"

// aliasesOf maps an id to the one that stands for its person. WhatsApp knows someone by their
// number and by an "@lid", so a name that has one of each is taken to be one person's.
func aliasesOf(senders []search.Sender) map[string]string {
	byName := map[string][]string{}
	for _, s := range senders {
		if id := senderID(s); id != "" && id != selfID && s.Name != "" && !slices.Contains(byName[s.Name], id) {
			byName[s.Name] = append(byName[s.Name], id)
		}
	}
	aliases := map[string]string{}
	for _, ids := range byName {
		if slices.Sort(ids); len(ids) == 2 && strings.HasPrefix(ids[0], "+") && strings.HasSuffix(ids[1], "@lid") {
			aliases[ids[1]] = ids[0]
		}
	}
	return aliases
}

func senderID(s search.Sender) string {
	if s.Mine {
		return selfID
	}
	if number := numberOf(s); number != "" {
		return "+" + number
	}
	return s.ID
}

// numberOf returns the digits of a sender's phone number. One who is not in the contacts has it as a name.
func numberOf(s search.Sender) string {
	if user, server, _ := strings.Cut(s.ID, "@"); server == "c.us" || server == "s.whatsapp.net" {
		user, _, _ = strings.Cut(user, ":")
		return phoneNumber(user)
	}
	return phoneNumber(s.Name)
}

// phoneNumber returns the digits of text if it is a telephone number.
func phoneNumber(text string) string {
	const shortest = 7
	digits := strings.Join(search.Words(text), "")
	if len(digits) < shortest || strings.Trim(digits, "0123456789") != "" {
		return ""
	}
	return digits
}

func (p *person) keys() []int64 {
	keys := make([]int64, len(p.senders))
	for i, s := range p.senders {
		keys[i] = s.Key
	}
	return keys
}

func foldName(name string) string { return strings.Join(nameWords(name), " ") }

func (p *person) name() string {
	if len(p.senders) == 0 {
		return archive.Record{SenderID: p.id, FromMe: new(p.id == selfID)}.Author()
	}
	s := p.senders[0]
	return Clip(cmp.Or(archive.Record{SenderID: s.ID, SenderName: s.Name, FromMe: &s.Mine}.Author(), "?"), maxName)
}

// label is what to pass to get this person: their name, with their id if someone else has that name too.
func (p *person) label(people []*person) string {
	name := p.name()
	hasName := func(s search.Sender) bool { return s.Name == name && !slices.Contains(p.senders, s) }
	if slices.ContainsFunc(people, func(other *person) bool { return other != p && slices.ContainsFunc(other.senders, hasName) }) {
		return p.nameAndID()
	}
	return name
}

func (p *person) nameAndID() string { return p.name() + " (" + Clip(cmp.Or(p.id, "?"), maxName) + ")" }

// PersonNames lists the names under which people have written in the visible groups.
func (l *Library) PersonNames(ctx context.Context) (names []string, _ error) {
	q, err := l.resolve(Request{})
	if err != nil {
		return nil, err
	}
	err = q.withIndex(ctx, func(view *search.View) error {
		senders, err := view.Senders()
		names = make([]string, len(senders))
		for i, s := range senders {
			names[i] = s.Name
		}
		return err
	})
	slices.Sort(names)
	return slices.Compact(names), err
}
