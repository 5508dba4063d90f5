package verify_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/verify"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
)

// drill is one running server, with a copy of js/ as its WA_MCP_BUNDLE_DIR.
type drill struct {
	*testing.T
	js          string
	environment []string
	session     *mcp.ClientSession
}

type arguments = map[string]any

func startDrill(t *testing.T, window *standin.Standin) drill {
	home := t.TempDir()
	d := drill{T: t, js: filepath.Join(home, "js")}
	check(t, os.CopyFS(d.js, os.DirFS("../../../js")))
	// Markup matters most when the rows serve.
	d.environment = slices.Concat(newUser(home), settingsFor(window, home), []string{"WA_MCP_BUNDLE_DIR=" + d.js,
		"WA_MCP_SOURCE=rows", "WA_MCP_TYPING_ENABLED=false", "WA_MCP_WAIT_PAGE_MS=4000"})
	var err error
	d.session, err = mcp.NewClient(&mcp.Implementation{Name: "drill"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: d.command("serve")}, nil)
	check(t, err)
	t.Cleanup(func() { check(t, d.session.Close()) })
	return d
}

func (d drill) command(args ...string) *exec.Cmd {
	command := exec.Command(testbinary.Path(d), args...)
	command.Env = d.environment
	return command
}

func (d drill) call(tool string, with arguments) map[string]any {
	d.Helper()
	result, err := d.session.CallTool(d.Context(), &mcp.CallToolParams{Name: tool, Arguments: with})
	check(d.T, err)
	return result.StructuredContent.(map[string]any)
}

func (d drill) works(tool string, with arguments) map[string]any {
	d.Helper()
	reply := d.call(tool, with)
	if reply["ok"] != true {
		d.Fatalf("%s: %v", tool, reply)
	}
	return reply
}

func (d drill) outdated(tool string, with arguments, entry string) {
	d.Helper()
	if reply := d.call(tool, with); reply["error"] != "selectors_outdated" || !strings.Contains(fmt.Sprint(reply["message"]), entry+" in js/selectors/") {
		d.Fatalf("%s: got %v, want selectors_outdated for %s", tool, reply, entry)
	}
}

func (d drill) sameAs(before map[string]any, tool string, with arguments) {
	d.Helper()
	if diff := cmp.Diff(before, d.works(tool, with)); diff != "" {
		d.Fatalf("%s (-before the change +repaired):\n%s", tool, diff)
	}
}

// failures runs verify, and returns the name and file of each FAIL.
func (d drill) failures() (names []string) {
	d.Helper()
	output, err := d.command("verify", "--json").Output()
	var report verify.Report
	if unread := json.Unmarshal(output, &report); unread != nil || report.OK != (err == nil) {
		d.Fatalf("verify: %v\n%s", errors.Join(err, unread), output)
	}
	for _, line := range report.Checks {
		if line.Result == verify.Fail {
			names = append(names, strings.TrimSpace(line.Name+" "+line.File))
		}
	}
	return names
}

func (d drill) verifyNames(entries ...string) {
	d.Helper()
	failures := d.failures()
	for _, entry := range entries {
		area, _, _ := strings.Cut(entry, ".")
		if !slices.Contains(failures, entry+" js/selectors/"+area+".ts") {
			d.Errorf("verify fails %q, but not %s", failures, entry)
		}
	}
}

// insert puts a text after the first match of a pattern in js/selectors/<area>.ts, and returns the way back.
func (d drill) insert(area, pattern, text string) (undo func()) {
	d.Helper()
	path := filepath.Join(d.js, "selectors", area+".ts")
	source, err := os.ReadFile(path)
	check(d.T, err)
	at := regexp.MustCompile(pattern).FindIndex(source)
	if at == nil {
		d.Fatalf("%s has no %s", path, pattern)
	}
	check(d.T, os.WriteFile(path, slices.Concat(source[:at[1]], []byte(text), source[at[1]:]), 0o644))
	return func() { check(d.T, os.WriteFile(path, source, 0o644)) }
}

// prefer gives an entry a new first alternative.
func (d drill) prefer(entry, css string) (undo func()) {
	d.Helper()
	area, key, _ := strings.Cut(entry, ".")
	return d.insert(area, `\b`+key+`: \{\s*css: \[`, "'"+css+"', ")
}

func TestChangedMarkupIsRepairedInARunningServer(t *testing.T) {
	t.Parallel()
	window := standintest.Start(t, standin.Scenario{OpenChat: "Bea", Chats: []standin.Chat{
		{Name: "Bea", Messages: []standin.Message{{Text: "are you there?"}, {Text: "yes", FromMe: true}, {Text: "good"}}},
		{Name: "Carlos", Unread: 2, History: 2},
	}})
	d := startDrill(t, window)
	bea, history, greeting := arguments{"chat": "Bea"}, arguments{"chat": "Bea", "older": 50}, arguments{"chat": "Bea", "text": "repaired"}
	chats, messages := d.works("list_chats", nil), d.works("read_messages", history)
	if chats["count"] != 2.0 || messages["count"] != 3.0 {
		t.Fatalf("before any change: %v, %v", chats, messages)
	}
	rename := func(faults standin.Faults) {
		check(t, window.SetFaults(t.Context(), faults))
		check(t, window.UserOpen(t.Context(), "Bea"))
	}

	rename(standin.Faults{RenameList: true})
	d.outdated("list_chats", nil, "chatlist.scroller")
	d.outdated("get_unread", nil, "chatlist.scroller")
	d.outdated("read_messages", bea, "chatlist.scroller")
	d.verifyNames("chatlist.scroller")
	d.insert("chatlist", `const pane = `, "`:is(#x-pane-side, ${")
	d.insert("chatlist", `const pane = [^;]*`, "})`")
	d.outdated("list_chats", nil, "chatlist.row")
	d.prefer("chatlist.row", `[role="x-grid"] > [role="x-row"]`)
	d.prefer("chatlist.name", `[data-testid="x-cell-frame-title"] span[title]`)
	d.prefer("chatlist.time", `[data-testid="x-cell-frame-primary-detail"]`)
	d.sameAs(chats, "list_chats", nil)

	rename(standin.Faults{RenameList: true, RenameRows: true, RenameComposer: true})
	d.outdated("read_messages", history, "conversation.row")
	d.outdated("read_draft", bea, "conversation.composer")
	d.outdated("send_message", greeting, "conversation.composer")
	d.verifyNames("conversation.row", "conversation.composer")
	d.prefer("conversation.row", `[data-x-id]`)
	d.insert("conversation", `idAttributes = \[`, `'data-x-id', `)
	// Half a repair must not pass for messages without text.
	if reply := d.call("read_messages", history); reply["error"] != "selectors_outdated" {
		t.Fatalf("with only the rows repaired: %v", reply)
	}
	d.prefer("message.emptied", `[data-x-virtualized="true"]`)
	d.prefer("message.bubble", `[data-testid="x-msg-container"]`)
	d.prefer("message.stamp", `[data-x-pre-plain-text^="["]`)
	d.insert("message", `stampAttribute = 'data-`, `x-`)
	d.prefer("message.text", `[data-testid~="x-selectable-text"]`)
	d.prefer("message.time", `[data-testid="x-msg-meta"] span`)
	d.sameAs(messages, "read_messages", history)
	d.prefer("conversation.composer", `footer [contenteditable][data-x-tab="10"]`)
	d.works("send_message", greeting)
	if sent := standintest.Truth(t, window).Sent; len(sent) != 1 || sent[0].Text != "repaired" {
		t.Errorf("sent: %+v", sent)
	}
	if failures := d.failures(); failures != nil {
		t.Errorf("after the repair verify fails %q", failures)
	}

	undo := d.prefer("conversation.row", `[[data-x-id]`)
	d.outdated("list_chats", nil, "conversation.row")
	undo()
	d.works("list_chats", nil)

	// The built-in bundle could not read this page, so a list shows that the repaired one stayed.
	d.insert("search", `\n`, "const = ;\n")
	if status := fmt.Sprint(d.works("whatsapp_status", nil)["message"]); !strings.Contains(status, "search.ts:2:") {
		t.Errorf("the status gives no file and line: %s", status)
	}
	if listed := d.works("list_chats", nil); listed["count"] != 2.0 {
		t.Errorf("with a folder that does not compile: %v", listed)
	}
}
