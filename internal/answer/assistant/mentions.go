package assistant

import (
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
)

// addressed reads a request for the mentions of someone or the replies to them. It returns nil for another question.
func (s sentence) addressed(base interpretation) []interpretation {
	verb := max(s.find(mentionWords), s.find(replyWords))
	if s.is(verb, mentionWords) {
		base.Type = search.TypeMention
	} else if verb >= 0 {
		base.Type = search.TypeReply
	} else {
		verb = s.find(addressWords)
	}
	if s.has(mentionWords) && s.has(replyWords) {
		base.Type = ""
	}
	if s.has(searchWords) && base.Type == "" || s.has(linkWords) || s.findKind() >= 0 && verb < 0 {
		return nil
	}
	object := s.findName(verb + 1)
	switch {
	case s.speaksOfAsker(), verb >= 0 && s.addressesAsker(verb):
		base.To = "me"
		s.takeAll(selfWords)
		s.takeAll(messageWords)
		s.takeAll(askedWords)
	case verb >= 0 && object > verb && s.isObject(verb, object, base.Type):
		base.To = s.takeNameAt(object)
	default:
		return nil
	}
	for _, words := range []vocabulary{mentionWords, replyWords, addressWords, newsWords, anyoneWords} {
		s.takeAll(words)
	}
	interpretations := s.about(base.with(readTool), -1)
	if base.To != "me" && base.Type == search.TypeMention {
		// People also name each other without an @.
		named := interpretations[0]
		named.To, named.Type, interpretations[0].tentative = "", "", true
		interpretations = append(interpretations, named.searching(base.To+" "+named.Query))
	}
	return interpretations
}

// speaksOfAsker finds "algo para mí" and "talking about me", but not "sum it up for me" or "sobre mi perro".
func (s sentence) speaksOfAsker() bool {
	if s.has(summaryWords) || s.has(searchWords) {
		return false
	}
	for i := range s {
		if !s.is(i, vocabulary{"mi", "me"}) || s.isContent(i+1) || s.is(i+1, groupWords) || s.is(i+1, messageWords) {
			continue
		}
		isFor := s.is(i-1, vocabulary{"para", "for"}) && s.has(vocabulary{"algo mensaje mensajes", "anything something message messages"})
		if isFor || s.is(i-1, aboutWords) || s.is(i-1, vocabulary{"de", ""}) && s.has(sayWords) {
			return true
		}
	}
	return false
}

// addressesAsker reports whether the asker is the object of the verb at a position.
func (s sentence) addressesAsker(verb int) bool {
	next := verb + 1
	for s.is(next, vocabulary{"a de", "to of"}) {
		next++
	}
	switch {
	case s.is(s.skipBack(verb, vocabulary{"ha a han an habia habian", ""}), vocabulary{"me", ""}), s.is(next, vocabulary{"", "me"}):
		return true
	case s.is(next, vocabulary{"mi mis", "my"}): // "My message", but not "mi abuela".
		return !s.isContent(next+1) || s.is(next+1, askedWords)
	case s.is(verb, vocabulary{"mencion menciones respuesta respuestas", "mentions replies tags"}): // "Any mentions?"
		return s.findName(0) < 0 && !s.isContent(next) && !s.has(aboutWords)
	}
	// "Was I tagged".
	passive := vocabulary{"", "was am been get got"}
	return s.has(passive) && s.is(s.skipBack(verb, passive), vocabulary{"", "i"}) && strings.HasSuffix(s[verb].key, "ed")
}

// isObject reports whether the name at a position is who was mentioned or answered, and not who wrote.
func (s sentence) isObject(verb, name int, kind string) bool {
	lead := s.skipBack(name, articles)
	if s.is(lead, vocabulary{"a al", "to"}) {
		return true
	}
	isEnglish := inList(mentionWords.en+" "+replyWords.en, s[verb].key)
	return kind != "" && (isEnglish && lead == verb || s.is(verb, vocabulary{"menciones", "mentions"}) && s.is(lead, vocabulary{"de", "of"}))
}
