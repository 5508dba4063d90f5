package config

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/google/go-cmp/cmp"
)

func TestABadValueNamesItsVariable(t *testing.T) {
	for _, setting := range []string{
		"CDP_PORT=http", "CDP_PORT=70000", "CDP_HOST=http://localhost", "RATE_MIN_INTERVAL_MS=-1", "RATE_COOLDOWN_CHAT_MS=3s", "RATE_MAX_PER_MINUTE=0",
		"TYPING_ENABLED=maybe", "TYPING_MIN_DELAY_MS=500", "READ_ONLY=yes please", "READ_CHATS= , ", `DENY_CHATS=["a"`, "ARCHIVE_TZ=Mars/Olympus", "WAIT_LAUNCH_MS=1",
		"DENY_CHATS=['Ana', 'Bea']", "SEND_DIRS=,", "RATE_MAX_PER_DAY=99999999999999999999",
	} {
		name, value, _ := strings.Cut(Prefix+setting, "=")
		if _, err := Parse(map[string]string{name: value}); err == nil || !strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "strconv") {
			t.Errorf("%s: %v", setting, err)
		}
	}
}

func TestValues(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	got, err := Parse(map[string]string{
		Prefix + "READ_CHATS": "Ana, [Work] Team ,", Prefix + "DENY_CHATS": `[ "Pérez, Luis" ]`, Prefix + "SEND_DIRS": "~/out,/srv", Prefix + "CDP_HOST": "::1",
	})
	if err != nil {
		t.Fatal(err)
	}
	want := Access{ReadChats: List{"Ana", "[Work] Team"}, DenyChats: List{"Pérez, Luis"}, SendDirs: []Path{"/home/someone/out", "/srv"}}
	if diff := cmp.Diff(want, got.Access); diff != "" {
		t.Error(diff)
	}
	if got.CDPAddress() != "[::1]:9222" || got.Archive.Zone.Location != time.Local {
		t.Errorf("address %s, zone %q", got.CDPAddress(), got.Archive.Zone)
	}
}

// An empty entry, made absolute, would let files be sent from the working folder.
func TestFoldersAreWrittenAsAnyList(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	for _, written := range []string{"~/out, /srv", "~/out,/srv,", ",~/out,,/srv", `["~/out", "/srv"]`, "[\n\t\"~/out\",\n\t\"/srv\"\n]"} {
		got, err := Parse(map[string]string{Prefix + "SEND_DIRS": written})
		if diff := cmp.Diff(Paths{"/home/someone/out", "/srv"}, got.Access.SendDirs); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", written, err, diff)
		}
	}
}

func TestTheExampleHasEveryVariableWithItsDefault(t *testing.T) {
	example, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	variables, err := env.GetFieldParamsWithOptions(&Config{}, env.Options{Prefix: Prefix})
	if err != nil {
		t.Fatal(err)
	}
	for _, variable := range variables {
		if line := "\n#" + variable.Key + "=" + variable.DefaultValue + "\n"; !strings.Contains(string(example), line) {
			t.Errorf(".env.example lacks %q", line)
		}
	}
}
