package verify

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

// serverCheck is one exchange with the spawned server.
type serverCheck struct {
	name string
	// needsWindow is a tool that works only on a window that is logged in and shown.
	needsWindow bool
	run         func(context.Context, *server) (Check, error)
}

func checkServer(ctx context.Context, record recorder, installation Installation, window windowAccess) {
	// A window that is hidden in mid-check must not be woken: that marks its open chat read.
	s, err := startServer(installation.Executable, append(os.Environ(), "WA_MCP_WAKE_HIDDEN=false"))
	if err != nil {
		record("handshake", failed("cannot start %s: %v", installation.Executable, err))
		return
	}
	lost := ""
	for _, step := range []serverCheck{
		{"handshake", false, handshake},
		{"tools", false, func(ctx context.Context, s *server) (Check, error) { return listTools(ctx, s, installation.Tools) }},
		{"status", false, askStatus},
		{"chats", true, countChats("list_chats", "chats at the head of the list")},
		{"unread", true, countChats("get_unread", "chats with unread messages")},
		{"screenshot", true, takeScreenshot},
	} {
		if lost != "" || (step.needsWindow && window.noTools != "") {
			record(step.name, skipped("%s", cmp.Or(lost, window.noTools)))
			continue
		}
		check, err := step.run(ctx, s)
		if err != nil {
			check = judgeError(err)
		}
		if errors.Is(err, errSilent) {
			lost = "the server does not answer"
		}
		record(step.name, check)
	}
	record("sigterm", stop(s))
}

func handshake(ctx context.Context, s *server) (Check, error) {
	var answer struct {
		ProtocolVersion string
		ServerInfo      struct{ Name, Version string }
	}
	err := s.request(ctx, "initialize", map[string]any{
		"protocolVersion": "2025-06-18", "capabilities": struct{}{}, "clientInfo": map[string]string{"name": "verify", "version": "1"},
	}, &answer)
	if err == nil {
		err = s.write(map[string]any{"method": "notifications/initialized"})
	}
	return passed("%s %s speaks MCP %s", answer.ServerInfo.Name, answer.ServerInfo.Version, answer.ProtocolVersion), err
}

func listTools(ctx context.Context, s *server, expected []string) (Check, error) {
	var answer struct{ Tools []struct{ Name string } }
	if err := s.request(ctx, "tools/list", struct{}{}, &answer); err != nil {
		return Check{}, err
	}
	missing := slices.DeleteFunc(slices.Clone(expected), func(name string) bool {
		return slices.Contains(answer.Tools, struct{ Name string }{name})
	})
	if len(missing) > 0 {
		return failed("not listed: %s", strings.Join(missing, ", ")), nil
	}
	return passed("%d tools", len(answer.Tools)), nil
}

// toolReply has no field for names or texts, so none can reach the report.
type toolReply struct {
	IsError bool
	Content []struct {
		Type string
		Data []byte
	}
	StructuredContent struct {
		Error             failure.Key
		Message           string
		Running, LoggedIn bool
		Count             int
		NextCursor        string
	}
}

func callTool(ctx context.Context, s *server, name string) (reply toolReply, err error) {
	err = s.request(ctx, "tools/call", map[string]any{"name": name, "arguments": struct{}{}}, &reply)
	if err == nil && reply.IsError {
		err = failure.New(reply.StructuredContent.Error, "%s", reply.StructuredContent.Message)
	}
	return reply, err
}

func askStatus(ctx context.Context, s *server) (Check, error) {
	reply, err := callTool(ctx, s, "whatsapp_status")
	return passed("running: %t, logged in: %t", reply.StructuredContent.Running, reply.StructuredContent.LoggedIn), err
}

func countChats(tool, what string) func(context.Context, *server) (Check, error) {
	return func(ctx context.Context, s *server) (Check, error) {
		reply, err := callTool(ctx, s, tool)
		if reply.StructuredContent.NextCursor != "" {
			return passed("%s: more than %d", what, reply.StructuredContent.Count), err
		}
		return passed("%s: %d", what, reply.StructuredContent.Count), err
	}
}

func takeScreenshot(ctx context.Context, s *server) (Check, error) {
	reply, err := callTool(ctx, s, "take_screenshot")
	for _, block := range reply.Content {
		if block.Type == "image" && bytes.HasPrefix(block.Data, []byte("\x89PNG\r\n\x1a\n")) {
			return passed("a PNG of %d bytes, not kept", len(block.Data)), err
		}
	}
	return failed("the reply holds no PNG"), err
}

func stop(s *server) Check {
	hasSignals := runtime.GOOS != "windows"
	if err := s.stop(hasSignals); err != nil {
		return failed("%v", err)
	}
	if !hasSignals {
		return skipped("Windows has no SIGTERM; the server ends cleanly with its input")
	}
	return passed("the server ends with status 0")
}
