package compose

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
)

func TestAnEditKeepsItsMentions(t *testing.T) {
	coded := strings.NewReplacer("<", mentionMark, ">", "@lid"+mentionMark).Replace
	people := []record.Person{{Name: "Ana"}, {Name: "Ana María"}}
	for _, c := range []struct{ held, body, text, want string }{
		{"a (b)", "a (b)", "@Ana", "@Ana"},
		{"<1> y <2> ya", "@Ana María y @Ana ya", "@Ana, @Ana María, @Anabel", "<2>, <1>, @Anabel"},
		{"<1> y <2>", "@Ana María y @Ana", "solo @Ana", "solo <2>"},
		{"<1> <2>", "@Ana @Ana", "@Ana", "@Ana"},
		{"another", "message", "x", ""},
		{"<1> hola", "@Ana adiós", "x", ""},
	} {
		if got, same := Reworded(coded(c.held), c.body, c.text, people); got != coded(c.want) || same != (c.want != "") {
			t.Errorf("%+v: got %q, %t", c, got, same)
		}
	}
}
