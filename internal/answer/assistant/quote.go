package assistant

import (
	"cmp"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// quote words one message, of which text is the part to show.
func (p phrasebook) quote(scope lookup.Scope, m lookup.Message, text string) string {
	return p.origin(scope, m) + ": " + strings.TrimSpace(p.label(m)+" "+text)
}

// origin says when, where and from whom, leaving out what the footer says for all.
func (p phrasebook) origin(scope lookup.Scope, m lookup.Message) string {
	parts := []string{m.Date + " " + m.Time}
	if dayOf(scope.Since) == m.Date && dayOf(scope.Until) == m.Date {
		parts[0] = m.Time
	}
	if scope.Group == "" {
		parts = append(parts, m.Group)
	}
	if m.Who() != "" && m.Who() != scope.Sender {
		parts = append(parts, p.person(m.Who()))
	}
	return strings.Join(parts, ", ")
}

// person translates the names that the archive gives to the user.
func (p phrasebook) person(name string) string {
	switch name {
	case you.en:
		return p.say(you)
	case lookup.Owner:
		return p.say(owner)
	}
	return name
}

// label is Message.Label in the answer's language.
func (p phrasebook) label(m lookup.Message) string {
	var parts []string
	if m.Type != "text" && m.Type != "system" {
		name := kindNamed(m.Type).one
		if name == (phrase{}) {
			name = kindNamed(archive.MediaUnknown).one
		}
		parts = append(parts, strings.TrimSuffix(p.say(name)+": "+m.Filename, ": "))
	}
	if m.Transcribed() {
		parts = append(parts, p.say(transcript))
	}
	if m.Event != nil && m.Event.Canceled {
		parts = append(parts, p.say(canceled))
	}
	if m.Deleted && m.Type != "deleted" {
		parts = append(parts, p.say(kindNamed("deleted").one))
	}
	if len(parts) == 0 {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// content is Message.Content, with a notice in the answer's language where its meaning is known.
func (p phrasebook) content(m lookup.Message) string {
	if m.Notice == nil || len(m.Notice.People) == 0 || notices[m.Notice.Kind] == (phrase{}) {
		return m.Content()
	}
	name := func(who archive.Person) string {
		number, _, _ := strings.Cut(who.ID, "@")
		if who.Me && who.Name == "" {
			return p.say(owner)
		}
		return cmp.Or(who.Name, number, "?")
	}
	var people []string
	for _, who := range m.Notice.People {
		people = append(people, name(who))
	}
	text := p.say(notices[m.Notice.Kind], strings.Join(people, ", "))
	if by := m.Notice.By; by != nil && *by != m.Notice.People[0] {
		return p.say(byWhom, text, name(*by))
	}
	return text
}

// fileNote says where a message's file is, or why the archive lacks it.
func (p phrasebook) fileNote(m lookup.Message) string {
	if m.Path != "" {
		return " (" + p.say(keptAt, m.Path) + ")"
	}
	if m.File != nil && fileStates[m.File.State] != (phrase{}) {
		return " (" + p.say(fileStates[m.File.State]) + ")"
	}
	return ""
}
