// Package tools declares each tool once. MCP, the command line and the
// assistant are thin faces of this catalogue.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Effect is the most that a tool does to the account.
type Effect int

// The effects, mildest first.
const (
	// Looks changes nothing.
	Looks Effect = iota
	// Opens may open a chat, which marks it read, or write a download.
	Opens
	// Edits changes something that only the user sees, and loses nothing.
	Edits
	// Sends reaches other people.
	Sends
	// Destroys removes something of the user's.
	Destroys
)

// Writes reports whether read-only mode removes tools with this effect, and
// whether a client should ask before running them.
func (e Effect) Writes() bool { return e >= Edits }

// Tool is one entry of the catalogue.
type Tool struct {
	Name, Title, Description string
	Effect                   Effect
	// Offline tools read files only.
	Offline bool
	Schema  *jsonschema.Schema

	run handler
	// resolve is set by NewCatalogue.
	resolve func() (*jsonschema.Resolved, error)
}

// A handler returns a value that encodes to a JSON object.
type handler func(ctx context.Context, arguments []byte) (any, error)

// handle adapts a function that takes its arguments as a struct. They have
// passed the schema and hold its defaults.
func handle[A any](run func(context.Context, A) (any, error)) handler {
	return func(ctx context.Context, encoded []byte) (any, error) {
		var arguments A
		if err := json.Unmarshal(encoded, &arguments); err != nil {
			return nil, failure.New(failure.InvalidArgument, "%w", err)
		}
		return run(ctx, arguments)
	}
}

// MaxRequestBytes is the largest JSON object of arguments that a tool takes.
const MaxRequestBytes = 1 << 20

const maxComplaintRunes = 300

func (t Tool) checkArguments(encoded []byte) ([]byte, error) {
	if len(encoded) > MaxRequestBytes {
		return nil, failure.New(failure.InvalidArgument, "The arguments are %d bytes; the limit is %d.", len(encoded), MaxRequestBytes)
	}
	var arguments map[string]any
	if len(bytes.TrimSpace(encoded)) > 0 {
		if err := json.Unmarshal(encoded, &arguments); err != nil {
			return nil, failure.New(failure.InvalidArgument, "The arguments of %s must be one JSON object: %w", t.Name, err)
		}
	}
	// Models write null for an argument that they mean to leave out.
	given := map[string]any{}
	for name, value := range arguments {
		if value != nil {
			given[name] = value
		}
	}
	schema, err := t.resolve()
	if err != nil {
		return nil, err
	}
	if err := schema.Validate(given); err != nil {
		return nil, failure.New(failure.InvalidArgument, "Bad arguments for %s: %s. It takes: %s.",
			t.Name, complaint(err), strings.Join(t.Schema.PropertyOrder, ", "))
	}
	if err := schema.ApplyDefaults(&given); err != nil {
		return nil, err
	}
	return json.Marshal(given)
}

// complaint shortens a validation error, which quotes the whole bad value.
func complaint(err error) string {
	text := []rune(strings.NewReplacer("validating root: ", "", "validating /properties/", "").Replace(err.Error()))
	if len(text) <= maxComplaintRunes {
		return string(text)
	}
	return string(text[:maxComplaintRunes/2]) + "…" + string(text[len(text)-maxComplaintRunes/2:])
}
