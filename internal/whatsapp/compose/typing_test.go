package compose

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func TestTypingDelays(t *testing.T) {
	pace := config.Typing{MinDelay: 40, MaxDelay: 120, PunctuationPause: 350, ThinkBeforeSend: 600}
	for _, c := range []struct {
		key          string
		draw         float64
		after, think time.Duration
	}{
		{"a", 0, 40, 300}, {"a", 0.5, 80, 600}, {"👍🏽", 1, 120, 900}, {" ", 0, 40, 300},
		{".", 0, 250, 300}, {"?", 0.5, 430, 600}, {"\n", 1, 610, 900},
	} {
		draw := func() float64 { return c.draw }
		after, think := schedule([]string{c.key}, pace, draw)[0].Round(time.Millisecond), delayBeforeSend(pace, draw).Round(time.Millisecond)
		if after != c.after*time.Millisecond || think != c.think*time.Millisecond {
			t.Errorf("%q at %v: %s after it, %s before the send", c.key, c.draw, after, think)
		}
	}
}

func TestALongTextIsTypedWithinTheBudget(t *testing.T) {
	pace := config.Typing{MinDelay: 40, MaxDelay: 120, PunctuationPause: 350}
	ends := schedule(graphemes(strings.Repeat("Hola, Ana.", 40)), pace, func() float64 { return 0.5 })
	if half, whole := ends[199].Round(time.Second/2), ends[399].Round(time.Millisecond); half != typingBudget/2 || whole != typingBudget {
		t.Errorf("half takes %s, and the whole %s", half, whole)
	}
}

func TestOpeningCountsAnEmojiAsOneCharacter(t *testing.T) {
	for text, want := range map[string]string{"bien👍🏽": "bien👍🏽", "bien👍🏽!": "bien👍🏽…"} {
		if got := Opening(text, 5); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSendable(t *testing.T) {
	longest := strings.Repeat("ñ", MaxTextRunes)
	for text, want := range map[string]string{" a\r\nb\rc\td \n": "a\nb\nc\td", "👨‍👩‍👧": "👨‍👩‍👧", " \n": "", longest + " ": longest} {
		if got, err := Sendable(text); got != want || err != nil {
			t.Errorf("%.20q: %.20q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"a\x1b[2Jb": "U+001B", "a\x00": "U+0000", "a\u009bb": "U+009B", longest + "a": "the limit is 65536"} {
		if _, err := Sendable(text); failure.KeyOf(err) != failure.InvalidArgument || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v", text, err)
		}
	}
}

func TestSendableTextIsTypedWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, err := Sendable(rapid.StringOf(rapid.RuneFrom([]rune("a \r\n\t\u0301\u200d👍🏽🇲🇽ش"))).Draw(t, "text"))
		again, againErr := Sendable(text)
		if err != nil || againErr != nil || again != text || strings.Join(graphemes(text), "") != text {
			t.Fatalf("%q, then %q (%v, %v)", text, again, err, againErr)
		}
	})
}
