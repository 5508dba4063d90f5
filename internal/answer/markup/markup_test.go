package markup

import (
	"fmt"
	"strings"
	"testing"
)

func drawn(text string, nodes []Node) string {
	var out strings.Builder
	for _, node := range nodes {
		if node.Style == Plain {
			out.WriteString(text[node.Start:node.End])
		} else {
			fmt.Fprintf(&out, "%s%s{%s}", node.Style, node.Number, drawn(text, node.Children))
		}
	}
	return out.String()
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"*sí*, _no_ y ~tal vez~":                       "bold{sí}, italic{no} y struck{tal vez}",
		"¡*_los dos_*!":                                "¡bold{italic{los dos}}!",
		"*uno _dos* tres_":                             "bold{uno _dos} tres_",
		"`*a*` y ```b\n- _c_```":                       "code{*a*} y monospace{b\n- _c_}",
		"*con `código*` dentro*":                       "bold{con code{código*} dentro}",
		"_https://example.com/_a_/b_":                  "italic{link{https://example.com/_a_/b}}",
		"`example.com`":                                "code{link{example.com}}",
		"Trae:\n- pan\n* *vino*\n7. uno\n8. dos\n¿Sí?": "Trae:\nbullets{item{pan}item{bold{vino}}}numbers{item7{uno}item8{dos}}¿Sí?",
		"> dijo _eso_\nya":                             "quote{dijo italic{eso}}ya",
		"- example.com":                                "bullets{item{link{example.com}}}",
	} {
		if got := drawn(text, Parse(text)); got != want {
			t.Errorf("%q is drawn as %q, want %q", text, got, want)
		}
	}
}

func TestMarksThatMeanNothingStay(t *testing.T) {
	for _, text := range []string{
		"2*3*4", "snake_case_name", "a * b * c", "*uno\ndos*", "*sin cerrar", "**", "-5 grados", "-  dos espacios", "100. no", ">no", "``` ```",
		"*️⃣ y *️⃣", strings.Repeat("*a ", 20_000),
	} {
		if got := drawn(text, Parse(text)); got != text {
			t.Errorf("%.40q is drawn as %.40q", text, got)
		}
	}
}

func FuzzOnlyMarksAreLeftOut(f *testing.F) {
	f.Add("1. *a _b_* ```c``` `d`\n> example.com/~e~\n• f\xff")
	f.Fuzz(func(t *testing.T, text string) {
		at := 0
		skipTo := func(end int) {
			if left := text[at:end]; strings.Trim(left, "*_~`>-•0123456789. \n") != "" {
				t.Fatalf("%q is lost", left)
			}
		}
		var walk func([]Node)
		walk = func(nodes []Node) {
			for _, node := range nodes {
				if walk(node.Children); node.Style == Plain {
					skipTo(node.Start)
					at = node.End
				}
			}
		}
		walk(Parse(text))
		skipTo(len(text))
	})
}
