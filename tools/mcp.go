package tools

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// opencode cuts a reply at 2,000 lines or 51,200 bytes, Claude Code at 50,000 characters and Codex at 48,000 bytes.
var mcpBudget = Budget{Bytes: 46_000, Lines: 1900}

// Calls wait for the window one after another, and must not keep the archive's from starting.
const concurrentCalls = 32

// ServeMCP speaks MCP on in and out until in ends or ctx is cancelled.
func ServeMCP(ctx context.Context, catalogue *Catalogue, version string, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	face, hooks := newMCPFace(ctx, catalogue), &server.Hooks{}
	defer face.long.running.Wait() // A send that is cut short has to take its text back.
	defer stop()
	hooks.AddBeforeCallTool(face.order.tag)
	mcpServer := server.NewMCPServer("whatsapp-mcp", version, server.WithHooks(hooks),
		server.WithInstructions(serverInstructions), server.WithToolCapabilities(false), server.WithPromptCapabilities(false))
	for _, tool := range catalogue.Tools() {
		declared, err := declare(tool)
		if err != nil {
			return err
		}
		mcpServer.AddTool(declared, face.call)
	}
	for _, prompt := range Prompts() {
		addPrompt(mcpServer, prompt)
	}
	stdio := server.NewStdioServer(mcpServer)
	stdio.SetErrorLogger(slog.NewLogLogger(slog.Default().Handler(), slog.LevelError))
	server.WithWorkerPoolSize(concurrentCalls)(stdio)
	if err := stdio.Listen(ctx, io.TeeReader(&lineLimit{source: in}, face.order), out); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

func declare(tool Tool) (mcp.Tool, error) {
	schema, err := json.Marshal(tool.Schema)
	return mcp.Tool{
		Name: tool.Name, Title: tool.Title, Description: tool.Description, RawInputSchema: schema,
		Annotations: mcp.ToolAnnotation{
			Title:           tool.Title,
			ReadOnlyHint:    new(tool.Effect == Looks),
			DestructiveHint: new(tool.Effect >= Sends),
			IdempotentHint:  new(tool.Effect != Sends),
			OpenWorldHint:   new(!tool.Offline),
		},
	}, err
}

type picturesKey struct{}

func showsPictures(ctx context.Context) bool { return ctx.Value(picturesKey{}) != nil }

// mcpFace answers calls of tools.
type mcpFace struct {
	catalogue *Catalogue
	order     *callOrder
	long      *longCalls
}

func newMCPFace(serving context.Context, catalogue *Catalogue) mcpFace {
	order := &callOrder{catalogue: catalogue, calls: map[string]*orderedCall{}}
	return mcpFace{catalogue, order, &longCalls{server: serving, unclaimed: map[string]*longCall{}}}
}

func (f mcpFace) call(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	client := clientOf(ctx)
	ctx = context.WithValue(WithBudget(ctx, mcpBudget), picturesKey{}, true)
	ctx = context.WithValue(ctx, fitJSONKey{}, client.mayShowStructured())
	work := func(ctx context.Context) Reply {
		ctx, end := f.order.awaitTurn(ctx, request)
		defer end()
		return f.catalogue.Call(ctx, request.Params.Name, request.Params.RawArguments)
	}
	if !client.endsLongCalls {
		latest := &progress.Latest{}
		defer reportProgress(ctx, request, latest)()
		return resultFor(client, work(progress.Listen(ctx, latest.Set)))
	}
	key, err := callKey(request.Params.Name, request.GetArguments())
	if err != nil {
		return nil, err
	}
	call := f.long.claim(key)
	if call == nil {
		call = f.long.start(ctx, work)
	} else {
		f.order.skip(request)
	}
	defer reportProgress(ctx, request, &call.progress)()
	return resultFor(client, f.long.await(ctx, key, call))
}

func resultFor(client mcpClient, reply Reply) (*mcp.CallToolResult, error) {
	answer, err := reply.Text()
	if err != nil {
		return nil, err
	}
	result := &mcp.CallToolResult{Content: []mcp.Content{mcp.NewTextContent(answer)}, IsError: reply.Failure != nil}
	if !client.prefersStructured {
		result.StructuredContent = reply.JSON
	}
	if shown, ok := reply.Result.(illustrated); ok && shown.picture() != nil {
		image := shown.picture()
		result.Content = append(result.Content, mcp.NewImageContent(base64.StdEncoding.EncodeToString(image.data), image.mimeType))
	}
	return result, nil
}

func addPrompt(mcpServer *server.MCPServer, prompt Prompt) {
	declared := mcp.Prompt{Name: prompt.Name, Description: prompt.Description}
	for _, argument := range prompt.Arguments {
		declared.Arguments = append(declared.Arguments, mcp.PromptArgument{Name: argument.Name, Description: argument.Description, Required: argument.Required})
	}
	mcpServer.AddPrompt(declared, func(_ context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		for _, argument := range prompt.Arguments {
			if argument.Required && request.Params.Arguments[argument.Name] == "" {
				return nil, fmt.Errorf("%s needs the argument %s", prompt.Name, argument.Name)
			}
		}
		message := mcp.NewPromptMessage(mcp.RoleUser, mcp.NewTextContent(prompt.Text(request.Params.Arguments)))
		return mcp.NewGetPromptResult(prompt.Description, []mcp.PromptMessage{message}), nil
	})
}
