package tools

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// Catalogue is the set of tools that a face offers.
type Catalogue struct {
	tools    []Tool
	readOnly bool
}

// NewCatalogue joins groups of tools. In read-only mode those that write are
// neither listed nor run.
func NewCatalogue(readOnly bool, groups ...[]Tool) *Catalogue {
	all := slices.Concat(groups...)
	for i, tool := range all {
		all[i].resolve = sync.OnceValues(func() (*jsonschema.Resolved, error) { return tool.Schema.Resolve(nil) })
	}
	return &Catalogue{tools: all, readOnly: readOnly}
}

// Tools lists what may be called.
func (c *Catalogue) Tools() []Tool {
	return slices.DeleteFunc(slices.Clone(c.tools), c.withholds)
}

func (c *Catalogue) withholds(tool Tool) bool { return c.readOnly && tool.Effect.Writes() }

// Has reports whether name is a tool, even one that read-only mode withholds.
func (c *Catalogue) Has(name string) bool { return c.index(name) >= 0 }

func (c *Catalogue) index(name string) int {
	return slices.IndexFunc(c.tools, func(tool Tool) bool { return tool.Name == name })
}

// Call runs a tool with its JSON arguments. Every failure is in the reply.
func (c *Catalogue) Call(ctx context.Context, name string, arguments []byte) Reply {
	result, err := c.run(ctx, name, arguments)
	if err != nil {
		return failedReply(err)
	}
	return okReply(result)
}

func (c *Catalogue) run(ctx context.Context, name string, arguments []byte) (result any, err error) {
	position := c.index(name)
	if position < 0 {
		return nil, failure.New(failure.InvalidArgument, "There is no tool called %q.", name)
	}
	tool := c.tools[position]
	if c.withholds(tool) {
		return nil, failure.New(failure.NotAllowed, "%s is off because WA_MCP_READ_ONLY is set. Only the user can change that.", name)
	}
	if arguments, err = tool.checkArguments(arguments); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a tool panicked", "tool", name, "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("%s panicked: %v", name, cause)
		}
	}()
	return tool.run(ctx, arguments)
}
