package standin

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

const metaAIID = "13135550002@c.us"

// world is the account as WhatsApp's servers and the phone know it. It survives
// a reload, because the page only shows it. Methods expect mu to be held.
type world struct {
	mu sync.Mutex
	// epoch is in each request of the page, so that a page from before a Reset is refused.
	epoch      string
	generation string
	locale     string
	window     Window
	faults     Faults

	me        *Person
	people    []*Person
	strangers []string
	chats     []*chat
	chatsByID map[string]*chat
	serial    uint64 // makes up IDs
	lastRank  int

	openChat   string
	attached   []string
	sent       []Sent
	unticked   []*message
	actions    []Action
	pageErrors []string

	page *pageSocket
	// pageLoaded is closed, and replaced, each time a page connects.
	pageLoaded chan struct{}
}

// chat keeps its messages in log, and leaves Chat.Messages empty.
type chat struct {
	Chat
	partner *Person // in a direct chat
	listed  bool
	rank    int // the list shows the highest first
	log     []*message
	byID    map[string]*message
}

func newWorld(s Scenario, now time.Time) (*world, error) {
	if err := cmp.Or(oneOf("generation", s.Generation, Newer, Older), oneOf("locale", s.Locale, Locales()...),
		s.Window.check(), s.Faults.check()); err != nil {
		return nil, err
	}
	w := &world{
		epoch: rand.Text(), generation: cmp.Or(s.Generation, Newer), locale: cmp.Or(s.Locale, "en-US"),
		strangers: s.Strangers, window: s.Window, faults: s.Faults.withDefaults(),
		chatsByID: map[string]*chat{}, pageLoaded: make(chan struct{}),
	}
	s.Me.Name = cmp.Or(s.Me.Name, "Sam Rivera")
	w.me = w.addPerson(s.Me)
	for _, contact := range s.Contacts {
		w.addPerson(contact)
	}
	activity := map[*chat]time.Time{}
	for i, given := range s.Chats {
		latest := now.Add(-time.Duration(i) * time.Second)
		c, err := w.addChat(given, latest)
		if err != nil {
			return nil, err
		}
		if len(c.log) > 0 {
			latest = c.log[len(c.log)-1].Time
		}
		activity[c] = latest
	}
	newestFirst := slices.Clone(w.chats)
	slices.SortStableFunc(newestFirst, func(a, b *chat) int { return activity[b].Compare(activity[a]) })
	for _, c := range slices.Backward(newestFirst) {
		w.raise(c)
	}
	w.addPerson(Person{Name: "Meta AI", ID: metaAIID, Unsaved: true})
	return w, nil
}

func (w *world) nextSerial() uint64 {
	w.serial++
	return w.serial
}

func (w *world) raise(c *chat) {
	w.lastRank++
	c.rank, c.listed = w.lastRank, true
}

func (w *world) addPerson(p Person) *Person {
	serial := w.nextSerial()
	p.ID = cmp.Or(p.ID, fmt.Sprintf("1555%07d@c.us", serial))
	p.LID = cmp.Or(p.LID, fmt.Sprintf("2087%011d@lid", serial*7919))
	w.people = append(w.people, &p)
	w.publish(event{Kind: "person", Person: &p})
	return &p
}

func (p *Person) hasID(id string) bool { return id == p.ID || id == p.LID }

func (p *Person) address(lid bool) string {
	if lid {
		return p.LID
	}
	return p.ID
}

// person finds somebody by ID or, without one, by name, and adds them if they are new.
func (w *world) person(p Person) *Person {
	id := cmp.Or(p.ID, p.LID)
	for _, known := range w.people {
		if known.hasID(id) || id == "" && known.Name == p.Name {
			return known
		}
	}
	return w.addPerson(p)
}

// personAt describes somebody by a name and an address of either form.
func personAt(name, address string) Person {
	if strings.HasSuffix(address, "@lid") {
		return Person{Name: name, LID: address}
	}
	return Person{Name: name, ID: address}
}

// sender resolves the From of a message or a reaction. A stranger joins the group.
func (w *world) sender(c *chat, from string, fromMe bool) *Person {
	if fromMe {
		return w.me
	}
	if !c.Group {
		return c.partner
	}
	for _, member := range c.Members {
		if from == "" || member.hasID(from) || member.Name == from {
			return &member
		}
	}
	described := Person{Name: cmp.Or(from, "Marta")}
	if strings.HasSuffix(from, "@c.us") || strings.HasSuffix(from, "@lid") {
		described = personAt("Guest", from)
	}
	joined := w.person(described)
	c.Members = append(c.Members, *joined)
	w.publishChat(c)
	return joined
}

func (w *world) completeMembers(members []Person) []Person {
	complete := make([]Person, len(members))
	for i, member := range members {
		complete[i] = *w.person(member)
		complete[i].Admin = member.Admin
	}
	return complete
}

// partnerFor keeps namesakes apart: a second chat of one name is another person's.
func (w *world) partnerFor(given Chat) *Person {
	partner := w.person(personAt(given.Name, given.ID))
	if given.ID == "" && (partner == w.me || w.chatWith(partner) != nil) {
		return w.addPerson(Person{Name: given.Name})
	}
	return partner
}

func (w *world) chatWith(p *Person) *chat { return cmp.Or(w.chatsByID[p.ID], w.chatsByID[p.LID]) }

// addChat adds a chat that is not listed yet. Messages without a time end at latest.
func (w *world) addChat(given Chat, latest time.Time) (*chat, error) {
	if err := given.check(); err != nil {
		return nil, fmt.Errorf("chat %q: %w", given.Name, err)
	}
	c := &chat{Chat: given, byID: map[string]*message{}}
	c.Messages, c.Members = nil, w.completeMembers(given.Members)
	c.Group = c.Group || c.Community != "" || len(c.Members) > 0 || strings.HasSuffix(c.ID, "@g.us")
	switch {
	case c.Group:
		c.ID = cmp.Or(c.ID, fmt.Sprintf("120363%012d@g.us", w.nextSerial()))
	case c.Self:
		c.partner, c.Name = w.me, cmp.Or(c.Name, w.me.Name)
	default:
		c.partner = w.partnerFor(given)
	}
	if c.partner != nil {
		c.ID = cmp.Or(c.ID, c.partner.address(c.UsesLID))
	}
	if w.chatsByID[c.ID] != nil {
		return nil, fmt.Errorf("two chats have the ID %s", c.ID)
	}
	messages := withTimes(given.Messages, latest)
	if len(messages) > 0 {
		latest = messages[0].Time.Add(-time.Minute)
	}
	for _, m := range append(History(given.History, latest, c.memberIDs()...), messages...) {
		stored, err := w.complete(c, m)
		if err != nil {
			return nil, fmt.Errorf("chat %q: %w", c.Name, err)
		}
		c.append(stored)
	}
	w.chats, w.chatsByID[c.ID] = append(w.chats, c), c
	return c, nil
}

func (c *chat) memberIDs() []string {
	var ids []string
	for _, member := range c.Members {
		ids = append(ids, member.ID)
	}
	return ids
}

// chat finds a chat by its ID or its exact name. A known person gets an empty one.
func (w *world) chat(ref string) (*chat, error) {
	if c := w.chatsByID[ref]; c != nil {
		return c, nil
	}
	var named []*chat
	for _, c := range w.chats {
		if c.Name == ref || c.partner != nil && c.partner.hasID(ref) {
			named = append(named, c)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	if len(named) > 1 {
		return nil, fmt.Errorf("%d chats are called %q: use an ID, such as %s", len(named), ref, named[0].ID)
	}
	for _, p := range w.people {
		if p.hasID(ref) || p.Name == ref {
			c, err := w.addChat(Chat{Name: p.Name, ID: p.ID, Self: p == w.me}, time.Now())
			if err == nil {
				w.publishChat(c)
			}
			return c, err
		}
	}
	return nil, fmt.Errorf("no chat has the ID or the name %q", ref)
}

func (w *world) inListOrder() []*chat {
	return slices.SortedFunc(slices.Values(w.chats), func(a, b *chat) int {
		if a.Pinned != b.Pinned {
			if a.Pinned {
				return -1
			}
			return 1
		}
		return b.rank - a.rank
	})
}
