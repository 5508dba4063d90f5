package tools

import (
	"context"
	"strings"

	"github.com/mark3labs/mcp-go/server"
)

// mcpClient is what a client does with a call. The zero value is any other program,
// which gets both copies of a result and waits as long as the work takes.
type mcpClient struct {
	// ignoresStructured means that the model sees the text, so only that has to fit.
	ignoresStructured bool
	// prefersStructured means that structuredContent would hide the text, which is
	// half as long, and in Codex a picture too. It is left out.
	prefersStructured bool
	// endsLongCalls means that it gives up on a call after about a minute, whatever its progress.
	endsLongCalls bool
}

// knownClients is keyed by the start of the name that a client gives.
var knownClients = map[string]mcpClient{
	"opencode":           {ignoresStructured: true},
	"claude-code":        {prefersStructured: true},
	"claude-ai":          {endsLongCalls: true},
	"codex":              {prefersStructured: true, endsLongCalls: true},
	"cursor":             {endsLongCalls: true},
	"visual studio code": {prefersStructured: true},
	"code - oss":         {prefersStructured: true},
	"vscodium":           {prefersStructured: true},
}

func clientName(ctx context.Context) string {
	if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		return strings.ToLower(session.GetClientInfo().Name)
	}
	return ""
}

func clientOf(ctx context.Context) mcpClient {
	for start, client := range knownClients {
		if strings.HasPrefix(clientName(ctx), start) {
			return client
		}
	}
	return mcpClient{}
}

// mayShowStructured reports whether a model might be given structuredContent.
func (c mcpClient) mayShowStructured() bool { return !c.ignoresStructured && !c.prefersStructured }
