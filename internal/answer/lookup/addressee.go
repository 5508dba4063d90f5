package lookup

import (
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// An addressee is a person whose mentions and replies are wanted.
type addressee struct {
	*person
	// ids is every id and number that they are known by, since they may never have written.
	ids []string
	// names is the folded names of all people, and whether each is theirs alone.
	names map[string]bool
	// wrote is the ids of their messages.
	wrote map[string]bool
}

// addressedTo narrows a filter to the messages that mention a person or reply to them.
func (q *resolvedRequest) addressedTo(view *search.View, people []*person, request Request, filter *search.Filter) error {
	who, err := q.findPerson("to", request.To, people)
	if err != nil {
		return err
	}
	q.scope.To = who.label(people)
	to := addressee{person: who, ids: []string{who.id}, names: map[string]bool{}, wrote: map[string]bool{}}
	if isMe(request.To) {
		to.ids = append(to.ids, q.asker...)
	}
	for _, s := range who.senders {
		to.ids, to.names[foldName(s.Name)] = append(to.ids, s.ID, numberOf(s)), true
	}
	for _, other := range people {
		for _, s := range other.senders {
			if !slices.Contains(who.senders, s) {
				to.names[foldName(s.Name)] = false
			}
		}
	}
	mentions, replies := request.Type != search.TypeReply, request.Type != search.TypeMention
	if replies && len(who.senders) > 0 {
		err = view.Find(search.Filter{Senders: who.keys()}, func(hit search.Hit) bool {
			to.wrote[hit.MsgID] = hit.MsgID != ""
			return true
		})
	}
	filter.AnyType = []string{search.TypeMention, search.TypeReply}
	filter.Accept = func(hit *search.Hit) bool {
		return !slices.Contains(who.keys(), hit.Sender) && (mentions && to.isMentionedIn(&hit.Record) || replies && to.isQuotedIn(hit.ReplyTo))
	}
	return err
}

func (a addressee) isQuotedIn(quote *archive.Quote) bool {
	return quote != nil && (a.wrote[quote.MsgID] || quote.SenderName != "" && a.names[foldName(quote.SenderName)])
}

func (a addressee) isMentionedIn(r *archive.Record) bool {
	if len(r.Mentions) > 0 {
		return slices.ContainsFunc(r.Mentions, func(p archive.Person) bool {
			return p.Me && a.id == selfID || a.hasID(p.ID) || p.ID == "" && p.Name != "" && a.names[foldName(p.Name)]
		})
	}
	return slices.ContainsFunc(strings.Split(r.Body, "@")[1:], a.isNamedFirst)
}

// isNamedFirst reports whether text begins with their number, or with their name and not with a longer one.
func (a addressee) isNamedFirst(text string) bool {
	const longestName = 6
	words := nameWords(text)
	for length := min(len(words), longestName); length > 0; length-- {
		if theirs, known := a.names[strings.Join(words[:length], " ")]; known {
			return theirs
		}
		if a.hasID(phoneNumber(strings.Join(words[:length], ""))) {
			return true
		}
	}
	return false
}

func (a addressee) hasID(id string) bool {
	bare := func(id string) string { return strings.Trim(strings.TrimSuffix(id, "@c.us"), "+") }
	return id != "" && slices.ContainsFunc(a.ids, func(own string) bool { return bare(own) == bare(id) })
}
