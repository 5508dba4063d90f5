package verify

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestVerdicts(t *testing.T) {
	window := func(status whatsapp.Status) Check {
		check, _ := judgeWindow(status)
		return check
	}
	for name, c := range map[string]struct {
		got  Check
		want Result
	}{
		"localhost":         {checkHost("LocalHost"), Pass},
		"IPv6 loopback":     {checkHost("::1"), Pass},
		"another address":   {checkHost("192.0.2.1"), Fail},
		"a deceptive name":  {checkHost("127.0.0.1.example"), Fail},
		"a refusing port":   {judgePort("", &net.OpError{Op: "dial", Err: errors.New("refused")}), Skip},
		"an unknown host":   {judgePort("", &net.OpError{Op: "dial", Err: &net.DNSError{}}), Fail},
		"another program":   {judgePort("", cdp.ErrUnreachable), Fail},
		"no page":           {window(whatsapp.Status{}), Skip},
		"a page that hangs": {window(whatsapp.Status{Running: true}), Fail},
		"locked":            {window(whatsapp.Status{Running: true, State: new(jsbundle.StateLocked)}), Skip},
		"not understood":    {window(whatsapp.Status{Running: true, State: new(jsbundle.StateUnknown)}), Fail},
		"a dialog":          {judgeError(failure.New(failure.WindowBusy, "")), Skip},
		"a broken link":     {judgeError(failure.New(failure.CDPError, "")), Fail},
		"a fallback":        {judgeSelector(jsbundle.SelectorCheck{Verdict: jsbundle.VerdictFallback}), Pass},
		"a working tap":     {judgeCapture(coverage.Status{Capture: coverage.Health{State: coverage.StateCapturing}}, nil), Pass},
		"a stopped tap":     {judgeCapture(coverage.Status{Capture: coverage.Health{State: coverage.StateStopped}}, nil), Fail},
		"a failed sweep":    {judgeCapture(coverage.Status{SweepFailure: &coverage.SweepFailure{}}, nil), Fail},
		"no browser":        {checkProgram("extract", "", false, os.ErrNotExist), Skip},
	} {
		if c.got.Result != c.want {
			t.Errorf("%s: got %+v, want %s", name, c.got, c.want)
		}
	}
}

func TestServerThatMisbehaves(t *testing.T) {
	for _, c := range []struct{ name, script, check, want string }{
		{"ends at once", `echo "out of memory" >&2; exit 3`, "sigterm", "the server"},
		{"prints a banner", `read request; echo Welcome; exec cat`, "handshake", "not MCP"},
		{"refuses", `while read request; do echo '{"id":1,"error":{"message":"no"}}'; done`, "handshake", "refused: no"},
		{"lacks a tool", `for id in 1 2 3; do echo "{\"id\":$id,\"result\":{}}"; done; exec cat`, "tools", "not listed: list_chats"},
		{"dies of SIGTERM", `for id in 1 2 3; do echo "{\"id\":$id,\"result\":{}}"; done; exec cat`, "sigterm", "signal: terminated"},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "server")
			if err := os.WriteFile(path, []byte("#!/bin/sh\n"+c.script), 0o700); err != nil {
				t.Fatal(err)
			}
			checks := map[string]Check{}
			installation := Installation{Executable: path, Tools: []string{"list_chats"}}
			checkServer(t.Context(), func(name string, check Check) { checks[name] = check }, installation, unavailable("closed"))
			if got := checks[c.check]; got.Result != Fail || !strings.Contains(got.Detail, c.want) {
				t.Errorf("%s: got %+v, want a FAIL with %q", c.check, got, c.want)
			}
		})
	}
}

func TestEachDifferenceBetweenTheListsIsNamedWithoutAName(t *testing.T) {
	chat := func(name string, unread int) whatsapp.Chat {
		return whatsapp.Chat{Name: name, Kind: "direct", Unread: unread, LastMessage: new("hola  " + name)}
	}
	stored := []whatsapp.Chat{chat("Ana", 0), chat("Luis", 1), chat("Luis", 2), chat("Bea", 0)}
	for _, c := range []struct {
		drawn []whatsapp.Chat
		want  []string
	}{
		{stored, nil},
		{[]whatsapp.Chat{{Name: "Ana"}, stored[1], stored[2], {Name: "Bea", LastMessage: new("hola Bea")}}, nil},
		{stored[1:], []string{"no row has the name of the store's chat 1 (direct)"}},
		{append([]whatsapp.Chat{chat("Eva", 0)}, stored...), []string{"the store has no chat with the name of row 1"}},
		{[]whatsapp.Chat{stored[1], stored[2], stored[3], {Name: "Ana", Unread: 1, LastMessage: new("otra")}}, []string{"row 4 (direct) differs in place, unread, lastMessage"}},
	} {
		if got := chatDifferences(stored, c.drawn); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestALineOfTheReportNamesNobody(t *testing.T) {
	got := fitToPaste(failed(`%s/x: "Ana \"la\" Ruiz" at +34 600 11 22 33, 34600112233@c.us or 1203-63@g.us on 127.0.0.1:9333`, xdg.Home)).Detail
	if want := `~/x: "…" at …, … or … on 127.0.0.1:9333`; got != want {
		t.Errorf("got %s", got)
	}
}
