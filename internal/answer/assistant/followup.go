package assistant

import (
	"cmp"
	"slices"
	"strings"
)

// Memory is what a follow-up such as "y ayer?" needs of the question before it. It can be stored as JSON.
type Memory struct {
	// Questions is the last question after those that it followed up. A model is shown them.
	Questions []string       `json:"questions"`
	Language  string         `json:"language"`
	Tool      string         `json:"tool,omitempty"`
	Arguments interpretation `json:"arguments"`
	// AskedBack is the argument that the answer asked to have named again: group, sender or to.
	AskedBack string `json:"askedBack,omitempty"`
}

// remember returns the memory of a question that was understood in this way.
func (m Memory) remember(question, language string, understood outcome) Memory {
	const mostQuestions = 3
	var earlier []string
	if understood.followsUp {
		earlier = m.Questions[max(len(m.Questions)-mostQuestions+1, 0):]
	}
	return Memory{slices.Concat(earlier, []string{question}), language, understood.tool, understood.interpretation, understood.askedBack}
}

// takeLeadIn takes the "y" or "what about" that starts a follow-up, and reports whether there was one.
func (s sentence) takeLeadIn() bool {
	start := 0
	for start < len(s) && s[start].taken || s.is(start, vocabulary{"ok vale bueno gracias oye", "ok okay thanks so"}) {
		start++
	}
	end := start
	for s.is(end, vocabulary{"y e ahora tambien solo mismo lo igual pero", "and now also only just same but"}) {
		end++
	}
	if s.is(end, vocabulary{"que", "what how"}) && s.is(end+1, vocabulary{"tal", "about"}) {
		end += 2
	} else if end == start || s.is(end-1, vocabulary{"lo", ""}) {
		return false
	}
	s[:end].take()
	return true
}

// followUp reads the words that are left once the period and the group are in
// base. It returns nil for a question that stands alone.
func (s sentence) followUp(base interpretation, last Memory, ledIn bool) []interpretation {
	previous := last.Arguments.with(last.Tool)
	if last.Tool == "" || last.Tool == groupsTool {
		return nil
	}
	previous.Group = cmp.Or(base.Group, previous.Group)
	if base.Since+base.Until != "" {
		previous.Since, previous.Until = base.Since, base.Until
	}
	if s.has(vocabulary{"todos demas otros", "all every everywhere other"}) && base.Group == "" && (s.has(groupWords) || s.has(inWords) || s.has(vocabulary{"", "everywhere"})) {
		previous.Group = ""
		s.takeAll(vocabulary{"demas otros grupos", "everywhere other groups"})
	}
	if s.asksForSomething() {
		if !ledIn {
			return nil
		}
		return s.inherit(previous)
	}
	rest, name := s.content(), s.findName(0)
	if name >= 0 && s[name].nameLength == len(strings.Fields(rest)) && !s.has(aboutWords) {
		return []interpretation{previous.forPerson(s[name:].content(), last.AskedBack)}
	}
	switch changed := base.Group+base.Since+base.Until != ""; {
	case rest == "" && s.has(vocabulary{"yo mi mis mias mios", "me my mine"}) && ledIn:
		return []interpretation{previous.forPerson("me", "")}
	case rest == "" && (changed || ledIn):
		return []interpretation{previous}
	case rest == "" || !ledIn && last.AskedBack == "":
		return nil
	case s.has(inWords) || last.AskedBack == "group":
		previous.Group = rest
	case s.has(aboutWords) || s.has(articles) && !s.has(vocabulary{"de", ""}) || s.has(vocabulary{"del", ""}) || previous.Sender+last.AskedBack == "" && previous.Query != "":
		if previous.tool == digestTool {
			previous.tool = readTool
		}
		previous = previous.searching(rest)
	default:
		previous = previous.forPerson(rest, last.AskedBack)
	}
	return []interpretation{previous}
}

// forPerson asks the same about another person.
func (r interpretation) forPerson(name, askedBack string) interpretation {
	switch {
	case askedBack == "to" || r.To != "" && r.Sender == "" && askedBack == "":
		r.To = name
	case r.isAboutMembers():
		return r.searching(name)
	case r.tool == digestTool:
		r.tool, r.Sender = readTool, name
	default:
		r.Sender = name
	}
	return r
}

// inherit reads a whole request, and takes from the last what it does not say itself.
func (s sentence) inherit(previous interpretation) []interpretation {
	keepsSender := !s.has(anyoneWords) && !s.has(searchWords) && !s.isImpersonal(s.find(sayWords))
	interpretations := s.read(interpretation{Group: previous.Group, Since: previous.Since, Until: previous.Until})
	for i, r := range interpretations {
		if keepsSender && r.Sender+r.To == "" && (r.tool == linksTool || r.Type != "" && !r.isAboutMembers()) {
			interpretations[i].Sender = previous.Sender
		}
	}
	return interpretations
}
