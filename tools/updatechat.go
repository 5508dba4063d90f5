package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func (t windowTools) updateChat() Tool {
	type arguments struct {
		chatArguments
		whatsapp.ChatChange
	}
	// Without a default, an argument that is left out changes nothing.
	state := func(name, description string) parameter {
		p := flag(name, description)
		p.schema.Default = nil
		return p
	}
	return Tool{
		Name: "update_chat", Title: "Tidy a chat", Effect: Edits,
		Description: "Use it to pin, mute, archive or mark a chat read, or to undo that, without opening it. Give the wanted states; a repeat changes nothing.",
		Schema:      takes(inChat(state("pinned", ""), state("muted", "Until unmuted."), state("archived", ""), state("read", "true sends read receipts."))...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			return t.client.UpdateChat(ctx, a.address(), a.ChatChange)
		}),
	}
}
