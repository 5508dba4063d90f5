package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// pipeClient is a client of ServeMCP that waits for each answer.
type pipeClient struct {
	t       *testing.T
	in      io.WriteCloser
	answers *json.Decoder
	id      int
	served  chan error
}

type callAnswer struct {
	Content           []struct{ Type, Text string }
	StructuredContent json.RawMessage
}

func serveTo(t *testing.T, name string, tools ...Tool) *pipeClient {
	requests, in := io.Pipe()
	answers, out := io.Pipe()
	c := &pipeClient{t: t, in: in, answers: json.NewDecoder(answers), served: make(chan error, 1)}
	go func() { c.served <- ServeMCP(t.Context(), NewCatalogue(false, tools), "test", requests, out) }()
	c.ask("initialize", fmt.Sprintf(`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":%q,"version":"1"}}`, name))
	return c
}

func (c *pipeClient) ask(method, params string) callAnswer {
	c.id++
	if _, err := fmt.Fprintf(c.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.id, method, params); err != nil {
		c.t.Fatal(err)
	}
	var answer struct{ Result callAnswer }
	if err := c.answers.Decode(&answer); err != nil {
		c.t.Fatal(err)
	}
	return answer.Result
}

func (c *pipeClient) call(tool, arguments string) callAnswer {
	return c.ask("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, tool, arguments))
}

func (c *pipeClient) close() {
	if err := c.in.Close(); err != nil {
		c.t.Fatal(err)
	}
	if err := <-c.served; err != nil {
		c.t.Fatal(err)
	}
}

func TestEveryCopyThatAClientShowsFitsAndLeadsToTheRest(t *testing.T) {
	messages := make([]whatsapp.Message, 1500)
	for i := range messages {
		messages[i].Text = new(fmt.Sprint("mensaje ", i))
	}
	dir := t.TempDir()
	read := Tool{Name: "read", Schema: takes(cursorParameter()), run: handle(func(ctx context.Context, a struct{ Cursor string }) (any, error) {
		return paged(ctx, dir, a.Cursor, len(messages), func() (string, []whatsapp.Message, error) { return "", messages, nil },
			func(_ string, page []whatsapp.Message, next string) Messages {
				return Messages{Count: len(page), Meta: &ReadMeta{NextCursor: &next}, Notice: untrusted, Messages: page}
			})
	})}
	shot := Tool{Name: "shot", Schema: takes(), run: func(context.Context, []byte) (any, error) { return screenshot{png: []byte("png")}, nil }}
	for _, client := range []struct {
		name                           string
		getsStructured, showStructured bool
	}{
		{"opencode", true, false}, {"claude-code", false, false}, {"codex-mcp-client", false, false},
		{"Visual Studio Code - Insiders", false, false}, {"claude-ai", true, true}, {"a program", true, true},
	} {
		c, count := serveTo(t, client.name, read, shot), 0
		for next, first := "", true; first || next != ""; first = false {
			answer := c.call("read", fmt.Sprintf(`{"cursor":%q}`, next))
			shown := []byte(answer.Content[0].Text)
			if client.showStructured && len(shown) <= mcpBudget.Bytes {
				shown = answer.StructuredContent
			}
			var page struct {
				Meta     ReadMeta
				Notice   string
				Messages []any
			}
			if err := json.Unmarshal(shown, &page); err != nil || len(shown) > mcpBudget.Bytes || page.Notice != untrusted {
				t.Fatalf("%s is shown %d bytes, %v: %.200s", client.name, len(shown), err, shown)
			}
			count, next = count+len(page.Messages), *page.Meta.NextCursor
		}
		if count != len(messages) {
			t.Errorf("%s got %d messages", client.name, count)
		}
		if answer := c.call("shot", "{}"); answer.Content[1].Type != "image" || (answer.StructuredContent != nil) != client.getsStructured {
			t.Errorf("%s got the screenshot as %+v", client.name, answer)
		}
		c.close()
	}
}

func TestTheInstructionsAreNotCutByClaudeCode(t *testing.T) {
	if length := len(utf16.Encode([]rune(serverInstructions))); length > 2048 {
		t.Errorf("%d characters", length)
	}
}

func TestAPromptKeepsItsDefaultWhenTheClientFillsItInAfterwards(t *testing.T) {
	for _, prompt := range Prompts() {
		given := map[string]string{}
		for i, argument := range prompt.Arguments {
			given[argument.Name] = fmt.Sprint("$", i+1)
		}
		const today = `since "today"`
		if got := prompt.Text(given); strings.Contains(got, today) != strings.Contains(prompt.Text(nil), today) || !strings.Contains(got, "Leave out") {
			t.Errorf("%s: %s", prompt.Name, got)
		}
	}
}
