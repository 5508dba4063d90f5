package limiter

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"github.com/rivo/uniseg"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chatname"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

// Rules is the budget.
type Rules = config.Rate

const day = 24 * time.Hour

// send is one message, past or wanted. Chat, ID and Text are hashes.
type send struct {
	// Age is negative while the send is expected but not settled.
	Age time.Duration `json:"ageNs"`
	// Chat stands for the chat's name, and ID for its id where that is known.
	Chat string `json:"chat"`
	ID   string `json:"id,omitempty"`
	// Text is empty when the same-text rule does not apply.
	Text string `json:"text,omitempty"`
	// First is set on the first message to a number.
	First bool `json:"first,omitempty"`
}

// sameChat goes by the ids where both have one, so that a chat may be renamed and namesakes count apart.
func (s send) sameChat(other send) bool {
	if s.ID != "" && other.ID != "" {
		return s.ID == other.ID
	}
	return s.Chat == other.Chat
}

// everydayWidth is the most columns that a text like "thank you very much" takes.
const everydayWidth = 20

func newSend(chat, text string) send {
	wanted := send{Chat: hash(chatname.Fold(chat))}
	if id, isID := chatname.ID(chat); isID {
		wanted.ID = hash(id)
	}
	if folded := chatname.Fold(text); !isEveryday(folded) {
		wanted.Text = hash(folded)
	}
	return wanted
}

// isEveryday reports whether a text is short enough to be said to everyone. A link never is.
func isEveryday(folded string) bool {
	return uniseg.StringWidth(folded) <= everydayWidth && !regexp.MustCompile(`[a-z0-9]\.[a-z]{2}`).MatchString(folded)
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// refusal names the broken rule with the longest wait. After that wait, every rule allows the send.
type refusal struct {
	rule   string
	reason string
	wait   time.Duration
}

// decide returns nil when wanted may be sent after history.
func decide(rules Rules, history []send, wanted send) *refusal {
	var all, inChat, firsts []time.Duration
	latestByChat := map[string]time.Duration{}
	for _, past := range history {
		all = append(all, past.Age)
		if wanted.First && past.First && !past.sameChat(wanted) {
			firsts = append(firsts, past.Age)
		}
		if past.sameChat(wanted) {
			inChat = append(inChat, past.Age)
		} else if wanted.Text != "" && past.Text == wanted.Text {
			chat := cmp.Or(past.ID, past.Chat)
			if age, seen := latestByChat[chat]; !seen || past.Age < age {
				latestByChat[chat] = past.Age
			}
		}
	}
	sameText := slices.Collect(maps.Values(latestByChat))

	var longest *refusal
	for _, candidate := range []refusal{
		{"min_interval", fmt.Sprintf("sends must be %d ms apart (WA_MCP_RATE_MIN_INTERVAL_MS)", rules.MinInterval),
			timeUntilAllowed(all, 1, rules.MinInterval.Duration())},
		{"chat_cooldown", fmt.Sprintf("sends to one chat must be %d ms apart (WA_MCP_RATE_COOLDOWN_CHAT_MS)", rules.ChatCooldown),
			timeUntilAllowed(inChat, 1, rules.ChatCooldown.Duration())},
		{"per_minute", fmt.Sprintf("the limit of %d sends a minute is reached (WA_MCP_RATE_MAX_PER_MINUTE)", rules.MaxPerMinute),
			timeUntilAllowed(all, rules.MaxPerMinute, time.Minute)},
		{"per_day", fmt.Sprintf("the limit of %d sends in 24 hours is reached (WA_MCP_RATE_MAX_PER_DAY)", rules.MaxPerDay),
			timeUntilAllowed(all, rules.MaxPerDay, day)},
		{"same_text", fmt.Sprintf("this text went to %d other chats in 24 hours, and WhatsApp bans bulk messages (WA_MCP_RATE_MAX_SAME_TEXT_CHATS)", rules.MaxSameTextChats),
			timeUntilAllowed(sameText, rules.MaxSameTextChats, day)},
		{"new_chats", fmt.Sprintf("the limit of %d first messages to new numbers in 24 hours is reached, and WhatsApp bans accounts for those (WA_MCP_RATE_MAX_NEW_CHATS_PER_DAY)", rules.MaxNewChatsPerDay),
			timeUntilAllowed(firsts, rules.MaxNewChatsPerDay, day)},
	} {
		if candidate.wait > 0 && (longest == nil || candidate.wait > longest.wait) {
			longest = &candidate
		}
	}
	return longest
}

// timeUntilAllowed is how long it takes until fewer than limit of the ages are inside the window.
func timeUntilAllowed(ages []time.Duration, limit int, window time.Duration) time.Duration {
	if window == 0 || len(ages) < max(limit, 1) {
		return 0
	}
	slices.Sort(ages)
	return window - ages[limit-1]
}
