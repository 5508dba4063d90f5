package assistant

import "github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"

// membership reads who joined or left. It returns nil for another question.
func (s sentence) membership(base interpretation) []interpretation {
	isNew := s.has(newWords) && (s.has(memberWords) || s.has(vocabulary{"quien quienes alguien", "who anyone anybody"}) && !s.has(messageWords) && !s.has(sayWords))
	goneAt := s.find(vocabulary{"fue fueron ido", ""})
	joined, left := s.has(joinWords) || isNew, s.has(leaveWords) || s.is(goneAt-1, vocabulary{"se ha han", ""})
	if !joined && !left || s.has(searchWords) || s.has(aboutWords) || s.has(sayWords) || s.has(linkWords) || s.findKind() >= 0 {
		return nil
	}
	for _, words := range []vocabulary{joinWords, leaveWords, newWords, memberWords, {"fueron ido", "out"}} {
		s.takeAll(words)
	}
	switch {
	case !left:
		base.Type = search.TypeJoined
	case !joined:
		base.Type = search.TypeLeft
	default:
		base.Type = search.TypeMembers
	}
	return []interpretation{base.with(readTool).searching(s.content())}
}
