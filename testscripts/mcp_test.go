package testscripts

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/testbinary"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func server(t *testing.T, port int, settings ...string) *exec.Cmd {
	cmd := exec.Command(testbinary.Path(t))
	cmd.Env = append(settings, fmt.Sprint("WA_MCP_CDP_PORT=", port), "HOME="+t.TempDir(), "WA_MCP_MEDIA_DIR="+t.TempDir(), "TZ="+os.Getenv("TZ"))
	cmd.Stderr = t.Output()
	return cmd
}

// client is the official SDK, which shares no code with the server's library.
type client struct {
	*mcp.ClientSession
	t        *testing.T
	progress atomic.Int64
}

func connect(t *testing.T, cmd *exec.Cmd) *client {
	c := &client{t: t}
	options := &mcp.ClientOptions{ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { c.progress.Add(1) }}
	var err error
	c.ClientSession, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	must(t, err)
	t.Cleanup(func() { must(t, c.Close()) })
	return c
}

// call checks that the text is JSON within opencode's limits, and decodes the structured result.
func (c *client) call(name string, arguments map[string]any, result any) *mcp.CallToolResult {
	c.t.Helper()
	reply, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments, Meta: mcp.Meta{"progressToken": name}})
	must(c.t, err)
	text := textOf(reply)
	if !json.Valid([]byte(text)) || len(text) > 51_200 || strings.Count(text, "\n") >= 2000 {
		c.t.Fatalf("%s: %d bytes in %d lines: %.300s", name, len(text), strings.Count(text, "\n"), text)
	}
	if result != nil {
		if reply.IsError {
			c.t.Fatal(text)
		}
		encoded, err := json.Marshal(reply.StructuredContent)
		must(c.t, err)
		must(c.t, json.Unmarshal(encoded, result))
	}
	return reply
}

func textOf(reply *mcp.CallToolResult) string { return reply.Content[0].(*mcp.TextContent).Text }

func TestTheMainJobOverMCP(t *testing.T) {
	t.Parallel()
	scenario := standin.Demo()
	wordy := standin.Chat{Name: "Prolijo"}
	for i := range 90 {
		wordy.Messages = append(wordy.Messages, standin.Message{Text: fmt.Sprint(i, strings.Repeat(" 長い文章です", 60))})
	}
	scenario.Chats = append(scenario.Chats, wordy)
	page := standintest.Start(t, scenario)
	c := connect(t, server(t, page.Port()))

	// Bad arguments are a result, and the server lives on.
	for _, arguments := range []map[string]any{{"chat": 7}, {"chat": "Ana", "text": strings.Repeat("a", 2<<20)}, {"chat": "Ana", "text": strings.Repeat("a", 70_000)}} {
		if reply := c.call("send_message", arguments, nil); !reply.IsError || !strings.Contains(textOf(reply), `"error":"invalid_argument"`) {
			t.Fatal(textOf(reply))
		}
	}

	var chats tools.Chats
	if reply := c.call("list_chats", nil, &chats); chats.Count != 20 || strings.Count(textOf(reply), "\n{") != 20 {
		t.Fatal(textOf(reply))
	}

	// What does not fit one reply follows by cursor, with the window out of reach.
	var read tools.Messages
	c.call("read_messages", map[string]any{"chat": "Prolijo", "limit": 90}, &read)
	page.Stall(true)
	messages, pages := read.Messages, 1
	for ; read.Meta.NextCursor != nil; pages++ {
		cursor := *read.Meta.NextCursor
		if reply := c.call("read_messages", map[string]any{"chat": "Ana", "cursor": cursor}, nil); !reply.IsError {
			t.Fatal("a cursor was taken for another chat")
		}
		read = tools.Messages{}
		c.call("read_messages", map[string]any{"chat": "Prolijo", "limit": 90, "cursor": cursor}, &read)
		messages = append(messages, read.Messages...)
	}
	page.Stall(false)
	if pages < 3 || len(messages) != 90 {
		t.Fatalf("%d messages in %d pages", len(messages), pages)
	}
	for i, message := range messages {
		if *message.Text != wordy.Messages[i].Text {
			t.Fatalf("message %d is %.20q", i, *message.Text)
		}
	}

	// A search goes on by cursor too, whether the reply or the limit has ended its page.
	var newestFirst []whatsapp.Message
	for search := (map[string]any{"chat": "Prolijo", "limit": 40}); search["cursor"] != ""; {
		var found struct {
			Messages   []whatsapp.Message
			NextCursor string
		}
		c.call("find_messages", search, &found)
		newestFirst, search["cursor"] = append(newestFirst, found.Messages...), found.NextCursor
	}
	slices.Reverse(newestFirst)
	if !slices.EqualFunc(newestFirst, messages, func(a, b whatsapp.Message) bool { return *a.Text == *b.Text }) {
		t.Fatalf("the search gave %d messages, or other ones", len(newestFirst))
	}

	for name, arguments := range map[string]map[string]any{
		"take_screenshot": {"dataUrl": true},
		"download_media":  {"chat": "Familia 🏡", "messageId": "FAM-IMAGE", "inline": true},
	} {
		reply := c.call(name, arguments, &struct{}{})
		if image, ok := reply.Content[1].(*mcp.ImageContent); !ok || !strings.HasPrefix(image.MIMEType, "image/") || len(image.Data) == 0 {
			t.Fatalf("%s gave %T", name, reply.Content[1])
		}
	}

	c.progress.Store(0)
	const text = "Sí, claro. Hasta luego, Bea."
	var sent tools.Sent
	c.call("send_message", map[string]any{"chat": "Bea", "text": text}, &sent)
	if got := standintest.Truth(t, page).Sent; len(got) != 1 || got[0].Text != text || got[0].DataID != sent.MessageID {
		t.Fatalf("the stand-in received %+v", got)
	}
	if c.progress.Load() == 0 {
		t.Error("typing reported no progress")
	}
	if reply := c.call("send_message", map[string]any{"chat": "Bea", "text": "otra"}, nil); !strings.Contains(textOf(reply), `"retryAfterMs":`) {
		t.Fatal(textOf(reply))
	}
}

// A description is a prompt, and a schema is a promise: a change to either should be seen in review.
func TestTheToolListIsAsReviewed(t *testing.T) {
	t.Parallel()
	c := connect(t, server(t, deadPort(t)))
	listed, err := c.ListTools(t.Context(), nil)
	must(t, err)
	prompts, err := c.ListPrompts(t.Context(), nil)
	must(t, err)
	got, err := json.MarshalIndent(map[string]any{"instructions": c.InitializeResult().Instructions, "tools": listed.Tools, "prompts": prompts.Prompts}, "", " ")
	must(t, err)
	const golden = "testdata/tools.json"
	if *update {
		must(t, os.WriteFile(golden, got, 0o644))
	}
	want, err := os.ReadFile(golden)
	must(t, err)
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("run with -update if this is meant (-want +got):\n%s", diff)
	}

	// An agent pays for the list in every conversation.
	if list, err := json.Marshal(listed); err != nil || len(list) >= 24_000 {
		t.Errorf("the list of tools has %d bytes, %v", len(list), err)
	}

	manual, err := os.ReadFile("../docs/tools.md")
	must(t, err)
	for _, tool := range listed.Tools {
		if !bytes.Contains(manual, []byte("`"+tool.Name+"`")) {
			t.Errorf("docs/tools.md lacks %s", tool.Name)
		}
	}
}

func TestReadOnlyModeListsNoToolThatWrites(t *testing.T) {
	t.Parallel()
	listed, err := connect(t, server(t, deadPort(t), "WA_MCP_READ_ONLY=true")).ListTools(t.Context(), nil)
	must(t, err)
	var names []string
	for _, tool := range listed.Tools {
		names = append(names, tool.Name)
	}
	want := []string{
		"archive_digest", "archive_groups", "archive_links", "archive_read", "archive_search", "download_media", "find_messages", "get_group_info", "get_unread",
		"list_chats", "read_draft", "read_messages", "search_contacts", "take_screenshot", "transcribe_audio", "wait_for_message", "whatsapp_status",
	}
	if diff := cmp.Diff(want, slices.Sorted(slices.Values(names))); diff != "" {
		t.Error(diff)
	}
}

func TestTheServerSurvivesBadLinesAndEndsCleanly(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM, nil} {
		cmd := server(t, deadPort(t))
		in, err := cmd.StdinPipe()
		must(t, err)
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		replies := bufio.NewReader(out)
		for _, exchange := range [][2]string{
			{"nonsense", "Parse error"},
			{`{"jsonrpc":"2.0","id":1,"method":"ping","params":{"a":"` + strings.Repeat("a", 17<<20) + `"}}`, "Parse error"},
			{`{"jsonrpc":"2.0","id":2,"method":"ping"}`, `"id":2,"result"`},
		} {
			_, err := io.WriteString(in, exchange[0]+"\n")
			must(t, err)
			reply, err := replies.ReadString('\n')
			must(t, err)
			if !strings.Contains(reply, exchange[1]) {
				t.Fatalf("got %.200s, want %s", reply, exchange[1])
			}
		}
		if signal == nil {
			must(t, in.Close())
		} else {
			must(t, cmd.Process.Signal(signal))
		}
		must(t, cmd.Wait())
	}
}
