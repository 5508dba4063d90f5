package archive

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
)

// Kind says whether a chat is a group or a chat with one person.
type Kind string

// The kinds. A chat of unknown kind may be private, so it never counts as a group.
const (
	KindUnknown Kind = "unknown"
	KindGroup   Kind = "group"
	KindDirect  Kind = "direct"
)

// Contradicts reports whether one chat cannot be of both kinds.
func (k Kind) Contradicts(other Kind) bool {
	return k == KindGroup && other == KindDirect || k == KindDirect && other == KindGroup
}

// KindOfIDs returns the kind that a chat's ids prove.
func KindOfIDs(ids ...string) Kind {
	kind := KindUnknown
	for _, id := range ids {
		switch _, server, _ := strings.Cut(id, "@"); server {
		case "c.us", "lid", "s.whatsapp.net":
			return KindDirect
		case "g.us":
			kind = KindGroup
		}
	}
	return kind
}

// Kind says what an archived chat is. It reads days only if group.json does not say.
func (g *Groups) Kind(group Group) (Kind, error) {
	if group.Direct || group.IsGroup {
		return group.KindGiven(nil), nil
	}
	days, err := g.days.Summaries(group.Slug)
	return group.KindGiven(days), err
}

// KindGiven weighs group.json, the ids and the days. One day of a direct chat
// overrules even a group's id, because the first release let the tap add a group
// to the imported chat of a person with the same name.
func (g Group) KindGiven(days []DaySummary) Kind {
	kind := KindOfIDs(g.ChatIDs...)
	switch {
	case g.Direct || kind == KindDirect:
		return KindDirect
	case g.IsGroup:
		return KindGroup
	}
	for _, day := range days {
		if kind != KindDirect && day.Kind != KindUnknown {
			kind = day.Kind
		}
	}
	return kind
}

func soleKind(group, direct bool) Kind {
	switch {
	case group == direct:
		return KindUnknown
	case group:
		return KindGroup
	}
	return KindDirect
}

// Evidence works out a chat's kind from its messages. Three senders or a group's
// notice mean a group. A sender who is called like the chat means a direct chat.
type Evidence struct {
	// Within, unless zero, is the most seconds between the three senders. Records
	// from several exports need it, since a contact may have been renamed in between.
	Within int64

	group, direct bool
	// recent has the last two different senders of each source.
	recent map[Source][]sighting
	// compared has the pairs of a sender's and a chat's name that were compared already.
	compared map[[2]string]bool
}

type sighting struct {
	sender string
	ts     int64
}

// groupNotice matches notices that a direct chat never has. The word "group"
// alone will not do: it may be part of a business's name.
var groupNotice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)created (this |the )?group|this group's|changed the (subject|group (name|description))| added (you|\+?\d)|` +
		`(creó|creaste) (el|este) grupo|criou (o|este) grupo|creato il gruppo|créé (le|ce) groupe|die(se)? Gruppe .*erstellt|(de|deze) groep .*gemaakt|membuat grup|создал\S* группу`)
})

// Add takes a record whose GroupName is the chat's name.
func (e *Evidence) Add(r *Record) {
	if r.System {
		e.group = e.group || groupNotice().MatchString(r.Body)
		return
	}
	sender := r.SenderName
	if r.Mine() || sender == "You" { // The first release took that word in an export of WhatsApp Web for a name.
		sender = "\x00me"
	}
	if sender == "" || sender == "Meta AI" { // It answers in direct chats too.
		return
	}
	if e.recent == nil {
		e.recent, e.compared = map[Source][]sighting{}, map[[2]string]bool{}
	}
	// An iPhone puts a group's name before some placeholders, so only text counts.
	if names := [2]string{sender, r.GroupName}; r.Source != SourceTap && r.Media == "" && r.Body != "" && !e.compared[names] {
		e.compared[names] = true
		e.direct = e.direct || chatname.Loose(sender) == chatname.Loose(r.GroupName)
	}
	recent := slices.DeleteFunc(e.recent[r.Source], func(seen sighting) bool {
		return seen.sender == sender || e.Within > 0 && max(r.TS-seen.ts, seen.ts-r.TS) > e.Within
	})
	if e.group = e.group || len(recent) == 2; !e.group {
		e.recent[r.Source] = append(recent, sighting{sender, r.TS})
	}
}

// Kind is unknown when there is no evidence, or evidence for both kinds.
func (e *Evidence) Kind() Kind { return soleKind(e.group, e.direct) }

// MayBeDirect reports whether there is evidence for a direct chat, whatever else there is.
func (e *Evidence) MayBeDirect() bool { return e.direct }
