package access

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func TestPolicy(t *testing.T) {
	for name, c := range map[string]struct {
		policy     Policy
		read, send bool
	}{
		"no lists":              {Policy{}, true, true},
		"denied, written apart": {Policy{Deny: []string{"ANA  maría"}}, false, false},
		"a part is not denied":  {Policy{Deny: []string{"Ana"}}, true, true},
		"denial wins":           {Policy{Read: []string{"Ana María"}, Deny: []string{"Ana María"}}, false, false},
		"only read":             {Policy{Send: []string{"Bea"}}, true, false},
		"sendable but hidden":   {Policy{Read: []string{"Bea"}, Send: []string{"Ana María"}}, false, false},
		"the wider one refuses": {Policy{Read: []string{"Ana María"}, Within: &Policy{Read: []string{"Bea"}}}, false, false},
	} {
		if read, send := c.policy.CanRead("Ana María 🌻"), c.policy.CanSend("Ana María 🌻"); read != c.read || send != c.send {
			t.Errorf("%s: read %t, send %t", name, read, send)
		}
	}
}

func TestSendableFile(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(
		os.Mkdir("out", 0o700), os.Mkdir("out-not", 0o700),
		os.WriteFile("out/a", []byte("a"), 0o600), os.WriteFile("out/empty", nil, 0o600), os.WriteFile("out-not/a", []byte("a"), 0o600),
		os.WriteFile("out/huge", nil, 0o600), os.Truncate("out/huge", MaxFileBytes+1),
		os.Symlink("../out-not", "out/link"),
	)
	root, wdErr := os.Getwd()
	if err := errors.Join(err, wdErr); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]failure.Key{
		"out/a": "", "out-not/a": failure.NotAllowed, "out/../out-not/a": failure.NotAllowed, "out/link/a": failure.NotAllowed, "out-not/none": failure.NotAllowed,
		"out/none": failure.InvalidArgument, "out/empty": failure.InvalidArgument, "out/huge": failure.InvalidArgument, "out": failure.InvalidArgument,
	} {
		if _, err := SendableFile([]string{filepath.Join(root, "out")}, root+"/"+path); failure.KeyOf(err) != want {
			t.Errorf("%s: %v, want %q", path, err, want)
		}
	}
}

func TestDenyIsGenerousAndAllowIsStrict(t *testing.T) {
	for _, c := range []struct{ entries, name string }{
		{"Ana Maria", "Ana María 🌻"},
		{"ia-latam-canal-general", "IA LATAM | Canal general"},
		{"mom-and-dad", "Mom & Dad"},
		{"semia", "Семья"},
		{"Soren", "Søren"},
		{"club-2", "club-2/"},
		{"Bea;Pérez;Luis", "Pérez, Luis"},
		{"Perez Luis", "Pérez, Luis"},
		{"Dad's", "Dad’s"},
		{"+34 600 11 12 22", "34600111222@lid"},
		{"120363001234567890", "120363001234567890@g.us"},
	} {
		list := strings.Split(c.entries, ";")
		if (Policy{Deny: list}).CanRead("Other", c.name) {
			t.Errorf("denying %q leaves %q open", list, c.name)
		}
		if (Policy{Read: list}).CanRead(c.name) || (Policy{Send: list}).CanSend(c.name) {
			t.Errorf("allowing %q opens %q", list, c.name)
		}
	}
}

func TestANumberIsItsChatsIDInEveryList(t *testing.T) {
	spellings := []string{"+34 600 11 12 22", "0034600111222", "34600111222", "34600111222@c.us", "34600111222@s.whatsapp.net", "\u202a+34\u00a0600\u2011111\u2011222\u202c"}
	for _, entry := range spellings {
		list := []string{entry}
		for _, name := range spellings {
			if (Policy{Deny: list}).CanRead("Ana", name) || !(Policy{Read: list, Send: list}).CanSend("Ana", name) {
				t.Errorf("%q does not stand for %q", entry, name)
			}
		}
		if (Policy{Send: list}).CanSend("Ana", "600111222@c.us", "346001112223@c.us") {
			t.Errorf("%q allows a number that only has a part of it", entry)
		}
	}
}

func TestDenyLeavesOtherChatsOpen(t *testing.T) {
	policy := Policy{Deny: []string{"Pérez", "Bea", "Luis", "🌻", "...", "1@g.us", "दिल"}}
	for _, name := range []string{"Pérez, Luis", "Bea Ruiz", "🌹", "???", "", "12@g.us", "दाल"} {
		if !policy.CanRead(name) {
			t.Errorf("%q is denied", name)
		}
	}
	if policy.CanRead("🌻") || policy.CanRead("...") || policy.CanRead("Club", "1@g.us") {
		t.Error("a listed chat is open")
	}
}

func TestUnmatched(t *testing.T) {
	policy := Policy{Deny: []string{"Famila", "Pérez", "Luis", "maria", "1@g.us"}}
	if got := policy.Unmatched([]string{"Familia", "Pérez, Luis", "María"}); !slices.Equal(got, []string{"Famila", "1@g.us"}) {
		t.Errorf("got %q", got)
	}
}
