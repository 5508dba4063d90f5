package compose

import (
	"slices"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// coding lets a test write a mention as {id}.
var coding = strings.NewReplacer("{", mentionMark, "}", mentionMark)

func TestWhereMentionsStand(t *testing.T) {
	ids := map[string]string{"Ana": "1@c.us", "Ana María": "2@lid", "+34 600 111 222": "3@c.us", "太郎": "4@c.us"}
	for _, c := range []struct {
		text     string
		mentions []string
		want     string // "" for a refusal
	}{
		{"@Ana, @Teo y @Ana", []string{"@Ana", " Ana"}, "{1@c.us}, @Teo y {1@c.us}"},
		{"@Ana María y @Ana", []string{"Ana", "Ana María"}, "{2@lid} y {1@c.us}"},
		{"@Ana María y @Ana", []string{"Ana"}, "@Ana María y {1@c.us}"},
		{"yo@Ana.es @Anabel (@Ana)", []string{"Ana"}, "yo@Ana.es @Anabel ({1@c.us})"},
		{"*@+34 600 111 222*\n@", []string{"+34 600 111 222"}, "*{3@c.us}*\n@"},
		{"ね@太郎さん", []string{"太郎"}, "ね{4@c.us}さん"},
		{"hola Ana", []string{"Ana"}, ""},
		{"@Anabel", []string{"Ana"}, ""},
		{"@Ana María", []string{"Ana"}, ""},
		{"@Ana", []string{"@"}, ""},
	} {
		names, err := CheckMentions(c.text, c.mentions)
		message := Outgoing{Text: c.text, Mentions: names}
		if err == nil {
			message, err = message.Mentioning(ids, []string{"Ana", "Ana María", "Teo"})
		}
		refused := failure.KeyOf(err) == failure.InvalidArgument
		if refused != (c.want == "") || (!refused && message.coded != coding.Replace(c.want)) {
			t.Errorf("%q with %q: got %q, %v", c.text, c.mentions, message.coded, err)
		}
	}
}

func TestATextCannotHoldAMentionOfItsOwn(t *testing.T) {
	if _, err := Sendable(coding.Replace("hola {1@lid}")); failure.KeyOf(err) != failure.InvalidArgument {
		t.Errorf("got %v", err)
	}
}

func TestAMentionIsOneKey(t *testing.T) {
	one, two := coding.Replace("{1@c.us}"), coding.Replace("{2@lid}")
	if got, want := keysOf(one+"a👍🏽"+two+one), []string{one, "a", "👍🏽", two, one}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestABubbleShowsAMentionByAnyName(t *testing.T) {
	for _, c := range []struct {
		shown     string
		cut, want bool
	}{
		{"hola @~Teo Paz (¿sí?)", false, true},
		{"hola @+34 600 (¿sí?)", false, true},
		{"hola (¿sí?)", false, false},
		{"hola @Teo ¿sí?", false, false},
		{"hola @Te…", true, true},
		{"ho…", true, true},
		{"adiós @Te…", true, false},
	} {
		if got := showsText(c.shown, coding.Replace("hola {1@c.us} (¿sí?)"), c.cut); got != c.want {
			t.Errorf("%q: got %t", c.shown, got)
		}
	}
}
