package limiter

import (
	"flag"
	"fmt"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
)

const offer = "Come to our opening this Saturday"

var standard = Rules{MinInterval: 3000, ChatCooldown: 15000, MaxPerMinute: 3, MaxPerDay: 5, MaxSameTextChats: 2}

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	m.Run()
}

func sent(age time.Duration, chat, text string) send {
	past := newSend(chat, text)
	past.Age = age
	return past
}

func TestDecide(t *testing.T) {
	const s, h = time.Second, time.Hour
	twice := func(text string) []send { return []send{sent(2*h, "Bea", text), sent(h, "Eva", text)} }
	tests := []struct {
		name    string
		history []send
		text    string
		rule    string
		wait    time.Duration
	}{
		{"first send", nil, offer, "", 0},
		{"too soon", []send{sent(s, "Bea", "")}, "", "min_interval", 2 * s},
		{"interval just over", []send{sent(3*s, "Bea", "")}, "", "", 0},
		{"two rules, the longer wait", []send{sent(s, "Ana", "")}, "", "chat_cooldown", 14 * s},
		{"the day's limit, just after a send", append(append(twice(""), twice("")...), sent(s, "a", "")), "", "per_day", 22 * h},
		{"chat spelled otherwise", []send{sent(5*s, " ANA 🌸", "")}, "", "chat_cooldown", 10 * s},
		{"minute", []send{sent(50*s, "a", ""), sent(20*s, "b", ""), sent(10*s, "c", "")}, "", "per_minute", 10 * s},
		{"minute after the limit was lowered", []send{sent(55*s, "a", ""), sent(40*s, "a", ""), sent(20*s, "b", ""), sent(10*s, "c", "")}, "", "per_minute", 20 * s},
		{"day", append(append(twice(""), twice("")...), sent(20*h, "a", "")), "", "per_day", 4 * h},
		{"same text", twice(offer), offer, "same_text", 22 * h},
		{"same text in other case and spacing", twice(offer), " come TO our\nopening  this satur\u200bday", "same_text", 22 * h},
		{"same text again to one of its chats", []send{sent(2*h, "Ana", offer), sent(h, "Eva", offer)}, offer, "", 0},
		{"same text twice to one other chat", []send{sent(2*h, "Eva", offer), sent(h, "Eva", offer)}, offer, "", 0},
		{"other text", twice(offer), offer + " or Sunday", "", 0},
		{"everyday text", twice("Muchas gracias!"), "Muchas gracias!", "", 0},
		{"reaction", twice(""), "", "", 0},
		{"short link", twice("ex.am/p1"), "ex.am/p1", "same_text", 22 * h},
		{"sentence in Chinese", twice("本周六新店开业欢迎大家光临"), "本周六新店开业欢迎大家光临", "same_text", 22 * h},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var got refusal
			if refused := decide(standard, test.history, newSend("Ana", test.text)); refused != nil {
				got = *refused
			}
			if got.rule != test.rule || got.wait != test.wait {
				t.Errorf("got %q for %s, want %q for %s", got.rule, got.wait, test.rule, test.wait)
			}
		})
	}
}

func TestIntervalOfZeroIgnoresAnUnsettledSend(t *testing.T) {
	rules := Rules{MaxPerMinute: 9, MaxPerDay: 9, MaxSameTextChats: 9}
	if refused := decide(rules, []send{sent(-settleAllowance, "Ana", "")}, newSend("Ana", "")); refused != nil {
		t.Errorf("refused: %+v", refused)
	}
}

// allowed restates the rules by counting, apart from decide's arithmetic.
func allowed(rules Rules, history []send, wanted send, later time.Duration) bool {
	inMinute, inDay, chats := 1, 1, map[string]bool{wanted.Chat: true}
	for _, past := range history {
		age := past.Age + later
		if age < rules.MinInterval.Duration() || past.Chat == wanted.Chat && age < rules.ChatCooldown.Duration() {
			return false
		}
		if age < time.Minute {
			inMinute++
		}
		if age < day {
			inDay++
			if wanted.Text != "" && past.Text == wanted.Text {
				chats[past.Chat] = true
			}
		}
	}
	return inMinute <= rules.MaxPerMinute && inDay <= rules.MaxPerDay && len(chats) <= rules.MaxSameTextChats
}

func TestDecisionAndWaitAreExact(t *testing.T) {
	sends := rapid.Custom(func(t *rapid.T) send {
		unit := rapid.SampledFrom([]time.Duration{time.Second, 20 * time.Minute}).Draw(t, "unit")
		return send{
			Age:  unit * time.Duration(rapid.IntRange(0, 80).Draw(t, "age")),
			Chat: rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "chat"),
			Text: rapid.SampledFrom([]string{"", "x", "y"}).Draw(t, "text"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		rules := Rules{
			MinInterval:      config.Millis(1000 * rapid.IntRange(0, 5).Draw(t, "interval")),
			ChatCooldown:     config.Millis(1000 * rapid.IntRange(0, 90).Draw(t, "cooldown")),
			MaxPerMinute:     rapid.IntRange(1, 6).Draw(t, "minute"),
			MaxPerDay:        rapid.IntRange(1, 15).Draw(t, "day"),
			MaxSameTextChats: rapid.IntRange(1, 3).Draw(t, "chats"),
		}
		history := rapid.SliceOfN(sends, 0, 15).Draw(t, "history")
		for _, wanted := range rapid.SliceOfN(sends, 5, 5).Draw(t, "wanted") {
			refused := decide(rules, history, wanted)
			if (refused == nil) != allowed(rules, history, wanted, 0) {
				t.Fatalf("wrong decision for %+v: %+v", wanted, refused)
			}
			if refused != nil && (!allowed(rules, history, wanted, refused.wait) || allowed(rules, history, wanted, refused.wait-1)) {
				t.Fatalf("%+v is not the shortest wait that lets %+v pass", refused, wanted)
			}
		}
	})
}
