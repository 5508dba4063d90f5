package assistant

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Model is an OpenAI-compatible chat endpoint. The one request that it needs is
// written out here, because linking OpenAI's SDK would slow every start of the binary.
type Model struct {
	// URL is the base address, such as http://127.0.0.1:11434/v1.
	URL, Name, Key string
	// Timeout bounds a whole answer, with all its requests.
	Timeout time.Duration
	// ContextTokens is how much the model can read at once.
	ContextTokens int
	// Extra is more fields for each request, such as a switch for thinking.
	Extra map[string]json.RawMessage
}

type turn struct {
	Role       string     `json:"role"`
	Content    content    `json:"content"`
	ToolCalls  []toolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
	// DeepSeek and Kimi refuse a tool call that comes back without its reasoning, even an
	// empty one. Mistral refuses a field that it does not know, so only what came is sent back.
	Reasoning json.RawMessage `json:"reasoning_content,omitempty"`
}

// content is a turn's text. Mistral's reasoning models give it as a list of chunks, which goes back as it came.
type content struct {
	text   string
	chunks json.RawMessage
}

func (c content) MarshalJSON() ([]byte, error) {
	if c.chunks != nil {
		return c.chunks, nil
	}
	return json.Marshal(c.text)
}

func (c *content) UnmarshalJSON(encoded []byte) error {
	if encoded[0] != '[' {
		return json.Unmarshal(encoded, &c.text)
	}
	var chunks []struct{ Type, Text string }
	err := json.Unmarshal(encoded, &chunks)
	for _, chunk := range chunks {
		if chunk.Type == "text" {
			c.text += chunk.Text
		}
	}
	c.chunks = slices.Clone(encoded)
	return err
}

func newTurn(role, text string) turn { return turn{Role: role, Content: content{text: text}} }

type toolCall struct {
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
	// Extra is signed state that some hosts want back with the call.
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

type offeredTool struct {
	Type     string `json:"type"`
	Function Tool   `json:"function"`
}

const maxResponseBytes = 4 << 20

var errCutOff = errors.New("the model's answer was cut off")

// complete returns the model's next turn.
func (m *Model) complete(ctx context.Context, turns []turn, tools []Tool) (turn, error) {
	request := map[string]any{}
	for name, value := range m.Extra {
		request[name] = value
	}
	request["model"], request["messages"] = m.Name, turns
	var offered []offeredTool
	for _, tool := range tools {
		offered = append(offered, offeredTool{"function", tool})
	}
	if request["tools"] = offered; offered == nil {
		// Endpoints refuse settings for tools in a request that has none.
		maps.DeleteFunc(request, func(name string, _ any) bool { return strings.Contains(name, "tool") })
	}
	body, err := m.post(ctx, request)
	if err != nil {
		return turn{}, err
	}
	var response struct {
		Choices []struct {
			Message      turn   `json:"message"`
			FinishReason string `json:"finish_reason"`
		} `json:"choices"`
	}
	if err := json.Unmarshal(body, &response); err != nil {
		return turn{}, fmt.Errorf("the endpoint's reply is not a chat completion: %w", err)
	}
	if len(response.Choices) == 0 {
		return turn{}, fmt.Errorf("the endpoint's reply has no choice: %.200s", body)
	}
	if response.Choices[0].FinishReason == "length" {
		return turn{}, errCutOff
	}
	next := response.Choices[0].Message
	next.Role = "assistant"
	// Local reasoning models put their thoughts before the answer.
	if _, answer, thought := strings.Cut(next.Content.text, "</think>"); thought {
		next.Content.text = answer
	}
	next.Content.text = strings.TrimSpace(next.Content.text)
	if string(next.Reasoning) == "null" {
		next.Reasoning = nil
	}
	for i := range next.ToolCalls {
		next.ToolCalls[i].Type = "function" // Mistral leaves it out.
	}
	return next, nil
}

// post never retries, because an answer from the rules is better than a wait.
func (m *Model) post(ctx context.Context, payload any) (_ []byte, err error) {
	encoded, err := json.Marshal(payload)
	if err != nil {
		return nil, err
	}
	address, err := url.JoinPath(m.URL, "chat/completions")
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.Key != "" {
		request.Header.Set("Authorization", "Bearer "+m.Key)
	}
	// A redirect would carry the messages to an address that the user did not choose.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, response.Body.Close()) }()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the endpoint answered %s: %.200s", response.Status, bytes.TrimSpace(body))
	}
	return body, nil
}
