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
		"ana@example.com, juan.com@example.org":                    nil,
		"notas.md, fin.De acuerdo, 3.14/2, https://":               nil,
		"javascript:alert(1) javascript://example.com/%0Aalert(1)": {"example.com/%0Aalert(1)"},
		"https://example.com/" + strings.Repeat("a", MaxLength):    nil,
	} {
		if diff := cmp.Diff(want, List(text)); diff != "" {
			t.Errorf("%.80s (-want +got):\n%s", text, diff)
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
