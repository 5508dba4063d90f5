package dm

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// replyPrefix begins every reply. In the chat with oneself a reply looks like a
// question, and this tells them apart without any record that a crash could
// lose. It also keeps two people's assistants from answering each other.
const replyPrefix = config.ReplyPrefix

// maxAge is how old a message may be when the assistant first sees it.
const maxAge = 10 * time.Minute

// askerOf finds the listed person whose chat this is. Names play no part.
func askerOf(askers []config.Asker, chat jsbundle.TapChat) (config.Asker, bool) {
	i := slices.IndexFunc(askers, func(asker config.Asker) bool {
		if asker.ID == config.Me {
			return chat.Self
		}
		return slices.Contains(chat.Aliases, asker.ID) || slices.Contains(chat.Aliases, asker.ID+"@c.us")
	})
	if i < 0 || !chat.Direct {
		return config.Asker{}, false
	}
	return askers[i], true
}

// isQuestion reports whether a message of a listed person's chat wants an answer.
// since is when the assistant first ran.
func isQuestion(chat jsbundle.TapChat, message jsbundle.TapMessage, since, now time.Time) bool {
	text := strings.TrimSpace(message.Body)
	written := text != "" && message.Media == "" && !message.System && !message.Deleted && !message.Forwarded
	// Times are whole seconds, and only the tap knows on which side of the start that second's messages fell.
	afterStart := message.TS > since.Unix() || message.TS == since.Unix() && message.Live
	recent := afterStart && now.Sub(time.Unix(message.TS, 0)) < maxAge
	return written && recent && message.FromMe == chat.Self && !strings.HasPrefix(text, replyPrefix)
}

// afterTrigger returns the question that follows the trigger. A phone adds a
// capital, and people add a comma, so neither matters.
func afterTrigger(text string, trigger config.Trigger) (question string, triggered bool) {
	if trigger == "" {
		return text, true
	}
	typed := []rune(strings.TrimLeftFunc(norm.NFC.String(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }))
	wanted := []rune(strings.TrimRight(norm.NFC.String(string(trigger)), "\uFE0F"))
	plain := func(r rune) rune { return unicode.ToLower([]rune(norm.NFD.String(string(r)))[0]) }
	end := min(len(wanted), len(typed))
	if !slices.EqualFunc(typed[:end], wanted, func(a, b rune) bool { return plain(a) == plain(b) }) {
		return "", false
	}
	inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }
	runsOn := 0 < end && end < len(typed) && inWord(typed[end-1]) && inWord(typed[end])
	return strings.TrimLeft(string(typed[end:]), ",: \n\uFE0F"), !runsOn
}
