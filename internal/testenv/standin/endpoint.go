package standin

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
)

// control runs with JSON arguments, and returns what becomes its JSON result.
type control func(ctx context.Context, arguments []byte) (any, error)

// controlArguments holds the arguments of every control that has no type of its own.
type controlArguments struct {
	Chat      string          `json:"chat"`
	MessageID string          `json:"messageId"`
	Text      string          `json:"text"`
	From      string          `json:"from"`
	Emoji     string          `json:"emoji"`
	Messages  []Message       `json:"messages"`
	Content   Message         `json:"content"`
	Set       json.RawMessage `json:"set"`
}

// Decode reads JSON into a Scenario or another type of this package, and
// refuses fields that it does not know.
func Decode(data []byte, into any) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func query[Arguments, Result any](run func(context.Context, Arguments) (Result, error)) control {
	return func(ctx context.Context, data []byte) (any, error) {
		var arguments Arguments
		if err := Decode(data, &arguments); err != nil {
			return nil, err
		}
		return run(ctx, arguments)
	}
}

func command[Arguments any](run func(context.Context, Arguments) error) control {
	return query(func(ctx context.Context, arguments Arguments) (struct{}, error) {
		return struct{}{}, run(ctx, arguments)
	})
}

func withoutArguments(run func(context.Context) error) control {
	return command(func(ctx context.Context, _ struct{}) error { return run(ctx) })
}

func (s *Standin) controls() map[string]control {
	type args = controlArguments
	stall := func(stalled bool) control {
		return withoutArguments(func(context.Context) error {
			s.Stall(stalled)
			return nil
		})
	}
	return map[string]control{
		"truth":    query(func(ctx context.Context, _ struct{}) (Truth, error) { return s.Truth(ctx) }),
		"messages": query(func(ctx context.Context, a args) ([]Message, error) { return s.Messages(ctx, a.Chat) }),
		"sha256": query(func(_ context.Context, a args) (string, error) {
			file, err := s.file(a.Chat, a.MessageID)
			if err != nil {
				return "", err
			}
			return file.SHA256()
		}),
		"reset": command(s.Reset),
		"demo": command(func(ctx context.Context, changes json.RawMessage) error {
			scenario := Demo()
			if err := Decode(changes, &scenario); err != nil {
				return err
			}
			return s.Reset(ctx, scenario)
		}),
		"window": command(s.SetWindow),
		"faults": command(s.SetFaults),
		"receive": query(func(ctx context.Context, a args) ([]Message, error) {
			if a.Messages == nil {
				a.Messages = []Message{{ID: a.MessageID, From: a.From, Text: a.Text}}
			}
			return s.Receive(ctx, a.Chat, a.Messages...)
		}),
		"burst":   command(s.Burst),
		"edit":    command(func(ctx context.Context, a args) error { return s.Edit(ctx, a.Chat, a.MessageID, a.Text) }),
		"revoke":  command(func(ctx context.Context, a args) error { return s.Revoke(ctx, a.Chat, a.MessageID) }),
		"decrypt": command(func(ctx context.Context, a args) error { return s.Decrypt(ctx, a.Chat, a.MessageID, a.Content) }),
		"react": command(func(ctx context.Context, a args) error {
			return s.React(ctx, a.Chat, a.MessageID, Reaction{From: a.From, Emoji: a.Emoji})
		}),
		"add-chat": query(s.AddChat),
		"update-chat": command(func(ctx context.Context, a args) error {
			return s.updateChat(ctx, a.Chat, func(c *Chat) error { return Decode(a.Set, c) })
		}),
		"user-open":    command(func(ctx context.Context, a args) error { return s.UserOpen(ctx, a.Chat) }),
		"user-type":    command(func(ctx context.Context, a args) error { return s.UserType(ctx, a.Text) }),
		"user-press":   command(func(ctx context.Context, a args) error { return s.UserPress(ctx, a.Text) }),
		"user-attach":  command(func(ctx context.Context, a args) error { return s.UserAttach(ctx, a.Text) }),
		"user-discard": withoutArguments(s.UserDiscard),
		"hide":         withoutArguments(s.Hide),
		"show":         withoutArguments(s.Show),
		"reload":       withoutArguments(s.Reload),
		"relaunch":     withoutArguments(s.Relaunch),
		"quit":         withoutArguments(func(context.Context) error { return s.Quit() }),
		"drop-sockets": withoutArguments(func(context.Context) error { return s.DropSockets() }),
		"stall":        stall(true),
		"resume":       stall(false),
	}
}

// Control runs a control by its name, with JSON in and out. docs/dev/standin.md lists them.
func (s *Standin) Control(ctx context.Context, name string, jsonArgs []byte) ([]byte, error) {
	controls := s.controls()
	run, known := controls[name]
	if !known {
		return nil, fmt.Errorf("no control is called %q; there are %q", name, slices.Sorted(maps.Keys(controls)))
	}
	result, err := run(ctx, jsonArgs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(result)
	return encoded.Bytes(), err
}

func (s *Standin) endpoint() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{name}", answer(func(out http.ResponseWriter, r *http.Request) error {
		arguments, err := io.ReadAll(r.Body)
		if err != nil {
			return err
		}
		result, err := s.Control(r.Context(), r.PathValue("name"), arguments)
		if err != nil {
			return err
		}
		out.Header().Set("Content-Type", "application/json")
		_, err = out.Write(result)
		return err
	}))
	// A scenario can name local files, so no web page may post one.
	return http.NewCrossOriginProtection().Handler(mux)
}
