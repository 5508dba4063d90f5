package weblink

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestList(t *testing.T) {
	for text, want := range map[string][]string{
		"mira https://example.com/a?b=1&c=2#d, y dime":             {"https://example.com/a?b=1&c=2#d"},
		"(ver https://example.org/wiki/Go_(lenguaje)).":            {"https://example.org/wiki/Go_(lenguaje)"},
		"[guía](https://example.org/guía)":                         {"https://example.org/guía"},
		"*HTTP://Example.com/X*":                                   {"HTTP://Example.com/X"},
		"aquí:https://example.com/x👍 y «example.org»":              {"https://example.com/x", "example.org"},
		"看https://example.com/x。好":                                 {"https://example.com/x"},
		"https://example.com/a,https://example.com/b":              {"https://example.com/a", "https://example.com/b"},
		"https://example.com/r?to=https://example.org/":            {"https://example.com/r?to=https://example.org/"},
		"www.example.es, example.com.mx y youtu.be/abc":            {"www.example.es", "example.com.mx", "youtu.be/abc"},
		"bueno...example.com.":                                     {"example.com"},
		"example.com y example.com":                                {"example.com"},
		"http://127.0.0.1:8080/x":                                  {"http://127.0.0.1:8080/x"},
		"_mira https://example.com/a_b_, y _example.org_":          {"https://example.com/a_b", "example.org"},
		"_ya_ _ https://youtu.be/abc_ y ~example.org/x~":           {"https://youtu.be/abc_", "example.org/x"},
		"请看https://example.com/a1这个很好，还有example.org也不错":            {"https://example.com/a1", "example.org"},
		"詳細はhttps://example.com/を見てください":                           {"https://example.com/"},
		"https://example.com/東京とhttps://example.org/b":             {"https://example.com/東京と", "https://example.org/b"},
		"www.logroño.es y elpais.es.":                              {"www.logroño.es", "elpais.es"},
		"Node.js/React, ftp://example.com/a, /etc/example.com/x":   nil,
		"ana.example.com+x@example.org mailto:ana@example.com":     nil,
		"fotos.zip 10.0.0.1 impresora.local std::cout":             nil,
		"ana@example.com, juan.com@example.org":                    nil,
		"notas.md, fin.De acuerdo, 3.14/2, https://":               nil,
		"javascript:alert(1) javascript://example.com/%0Aalert(1)": nil,
		"https://example.com/" + strings.Repeat("a", MaxLength):    nil,
	} {
		if diff := cmp.Diff(want, List(text)); diff != "" {
			t.Errorf("%.80s (-want +got):\n%s", text, diff)
		}
	}
}

func TestAnAddressIsNotCutShort(t *testing.T) {
	for _, link := range []string{
		"https://en.wikipedia.org/wiki/Michelson–Morley_experiment",
		"https://fr.wikipedia.org/wiki/Côte_d’Ivoire",
		"https://www.google.com/maps/place/40°25'08.0%22N",
		"https://ja.wikipedia.org/wiki/ジョン・レノン",
		"https://ja.wikipedia.org/wiki/2024年の日本",
		"https://fa.wikipedia.org/wiki/می\u200cخواهم",
		"https://example.com/?q=東京&page=2",
		"https://example.com/map?points=1,2|3,4&filter[a]=^b",
		"https://medium.com/@ana/100%",
		"пример.рф/путь",
	} {
		if diff := cmp.Diff([]string{link}, List("mira "+link+". Sí")); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func FuzzAll(f *testing.F) {
	f.Add("a https://example.com/(x)) www.a.b ...c.com:")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for start, link := range All(text) {
			if start < end || link == "" || !strings.HasPrefix(text[start:], link) || strings.ContainsAny(link, " \n\"<\x1b") {
				t.Fatalf("link %q at %d after %d", link, start, end)
			}
			end = start + len(link)
		}
	})
}
