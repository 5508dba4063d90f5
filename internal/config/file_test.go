package config

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheEnvironmentWinsOverTheFile(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv(Prefix+"CDP_PORT", "40002")
	t.Setenv(Prefix+"READ_ONLY", "")
	if _, _, err := Load(""); err != nil {
		t.Fatal("the usual file is optional:", err)
	}
	path := FileIn(Home())
	if _, _, err := Load(path); err == nil {
		t.Fatal("a named file is not")
	}
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("WA_MCP_CDP_PORT=40001\nWA_MCP_READ_ONLY='true'\n"), 0o600))
	got, _, loadErr := Load("")
	if err := errors.Join(err, loadErr); err != nil || got.CDPPort != 40002 || !got.Access.ReadOnly {
		t.Errorf("port %d, read-only %t, %v", got.CDPPort, got.Access.ReadOnly, err)
	}
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const name = Prefix + "DENY_CHATS"
	for content, want := range map[string]string{
		name + "=María, Dad's":                   "María, Dad's",
		"\uFEFF" + name + "='María'\r\n":         "María",
		"# mine\r" + name + "=Ana\r":             "Ana",
		"export " + name + " = 'Club #1' # mine": "Club #1",
		name + `="Dad's \$5"`:                    "Dad's $5",
		name + "='[\n\"a, b\"\n]'":               "[\n\"a, b\"\n]",
		"\xff\xfe" + strings.Join(strings.Split(name+"=Ana\n", ""), "\x00") + "\x00": "Ana",
	} {
		if _, got, err := DecodeFile([]byte(content)); err != nil || got[name] != want {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
	for content, want := range map[string]string{
		name + "=Club #1":                 "line 1: put the whole value",
		name + `="Ca$H"`:                  "line 1: put the whole value",
		name + "='Ana' 'Bea'":             "line 1",
		name + "=Ana\n" + name + "=Bea\n": "line 2 sets",
		name + "=Ana,\nBea":               "line 2",
		name + "=Mar\xeda":                "UTF-8",
	} {
		if _, got, err := DecodeFile([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", content, got, err, want)
		}
	}
}
