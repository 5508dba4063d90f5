package finder

import (
	"cmp"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// Types are the values of Filter.Type. A voice note is also audio.
var Types = []string{"text", "image", "video", "audio", "voice", "document", "sticker", "poll", "event", "location", "contact", "deleted", "system"}

// Filter says which messages are wanted. An empty field accepts all.
type Filter struct {
	// HasWords judges a message's content. It is not saved with a Search.
	HasWords func(*record.Record) bool `json:"-"`
	// Sender is the beginning of a word in a name, a phone number, an id, or "me".
	Sender string
	// Since is included and Until is not. Both are Unix seconds.
	Since, Until int64
	Type         string
	Unread       bool
}

// matcher leaves Unread out, which depends on a message's place in its chat.
func (f Filter) matcher() func(*store.Message) bool {
	sentBy := senderMatcher(strings.TrimSpace(f.Sender))
	return func(m *store.Message) bool {
		inPeriod := m.TS >= f.Since && (f.Until == 0 || m.TS < f.Until)
		ofType := f.Type == "" || f.Type == history.TypeOf(m) || (f.Type == "voice" && m.Voice)
		return inPeriod && ofType && sentBy(m) && (f.HasWords == nil || f.HasWords(&record.Record{Body: cmp.Or(m.Sentence, m.Body), Filename: m.Filename, Extra: m.Extra}))
	}
}

// minNumberDigits is enough of a phone number's end to tell people apart.
const minNumberDigits = 7

func senderMatcher(sender string) func(*store.Message) bool {
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune("+-(). ", r) {
			return -1
		}
		return r
	}, sender)
	switch {
	case sender == "":
		return func(*store.Message) bool { return true }
	case strings.EqualFold(sender, "me"):
		return func(m *store.Message) bool { return m.FromMe }
	case len(digits) >= minNumberDigits && strings.Trim(digits, "0123456789") == "":
		return func(m *store.Message) bool {
			return strings.HasSuffix(m.SenderID, strings.TrimLeft(digits, "0")+"@c.us")
		}
	}
	// "Ana" is Ana María, and not Mariana.
	wanted := " " + chatname.Loose(sender)
	isNamed := func(name string) bool { return strings.Contains(" "+chatname.Loose(name), wanted) }
	return func(m *store.Message) bool { return m.SenderID == sender || isNamed(m.Author) || isNamed(m.SenderName) }
}
