package printable

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTextAndLine(t *testing.T) {
	const hostile = "a\x1b[2J\u009b\r\u202e\n\t👨‍👩‍👧"
	if got := Text(hostile); got != "a�[2J���\n\t👨‍👩‍👧" {
		t.Errorf("Text: %q", got)
	}
	if got := Line(hostile); got != "a�[2J���  👨‍👩‍👧" {
		t.Errorf("Line: %q", got)
	}
}

func TestPreview(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "",
		"ñandú":                                "ñandú",
		"ñandúes":                              "ñandú…",
		"bien👍🏽":                               "bien…",
		"ñande\u0301":                          "ñand…",
		"a b" + strings.Repeat("\u0301", 1000): "a …",
	} {
		if got := Preview(text, 5); got != want {
			t.Errorf("%.20q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzJSONLosesNothing(f *testing.F) {
	f.Add("a\x1b\x7f\u009b\u202e<b>\\\n")
	f.Fuzz(func(t *testing.T, text string) {
		encoded, err := JSON(text)
		if err != nil || strings.ContainsFunc(string(encoded), steers) {
			t.Fatalf("%q, %v", encoded, err)
		}
		var decoded string
		if err := json.Unmarshal(encoded, &decoded); err != nil || (utf8.ValidString(text) && decoded != text) {
			t.Fatalf("%q came back as %q, %v", text, decoded, err)
		}
	})
}
