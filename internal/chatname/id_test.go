package chatname

import "testing"

func TestID(t *testing.T) {
	for text, want := range map[string]string{
		"+34 600 11 22 33": "34600112233@c.us", "0034-600.112.233": "34600112233@c.us", "+1 (555) 010-0000": "15550100000@c.us",
		"+44 (0)20 7946 0000": "442079460000@c.us", "\u202a+49\u00a030/1234567\u202c": "49301234567@c.us",
		" 34600112233@S.WhatsApp.net": "34600112233@c.us", "7001@lid": "7001@lid", "34600-1400000000@g.us": "34600-1400000000@g.us",
		"": "", "+": "", "112": "", "Ana 600112233": "", "+34 600 11 22 33 ext 4": "", "1234567890123456": "", "ana@example.org": "", "34+600112233": "",
	} {
		if id, ok := ID(text); ok != (want != "") || (ok && id != want) {
			t.Errorf("ID(%q) = %q, %t", text, id, ok)
		}
	}
}

func TestSearcher(t *testing.T) {
	for query, want := range map[string]bool{
		"maria": true, "RUIZ mar": true, "🌻": true, "600 11": true, "+34 (600)": true, "0034600112233": true,
		"marta": false, "maria lopez": false, "601": false, "🙂": false, "-": false,
	} {
		if got := Searcher(query)("María Ruiz 🌻", "+34600112233"); got != want {
			t.Errorf("%q matches: %t", query, got)
		}
	}
}
