package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

type messageArguments struct {
	chatArguments
	MessageID string
}

func (t windowTools) editMessage() Tool {
	type arguments struct {
		messageArguments
		Text string
	}
	return Tool{
		Name: "edit_message", Title: "Edit a message", Effect: Destroys,
		Description: "Use it when the user corrects their own text or caption, within 15 minutes. Sends read receipts.",
		Schema:      takes(inChat(messageID(), text("text", whatsapp.MaxTextRunes, "The whole new text.").needed())...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			return t.client.Edit(ctx, a.address(), a.MessageID, a.Text)
		}),
	}
}

func (t windowTools) deleteMessage() Tool {
	return Tool{
		Name: "delete_message", Title: "Delete a message", Effect: Destroys,
		Description: "Use it when the user takes back their own message: deletes it for everyone, within 60 hours. Cannot be undone. Sends read receipts.",
		Schema:      takes(inChat(messageID())...),
		run: handle(func(ctx context.Context, a messageArguments) (any, error) {
			return t.client.Delete(ctx, a.address(), a.MessageID)
		}),
	}
}

func (t windowTools) forwardMessage() Tool {
	type arguments struct {
		messageArguments
		To, IdempotencyKey string
	}
	return Tool{
		Name: "forward_message", Title: "Forward a message", Effect: Sends,
		Description: "Use it when the user asks to pass one message, with its file, to another chat. Fails and repeats as send_message does. " +
			"Sends read receipts in both.",
		Schema: takes(inChat(messageID(), text("to", maxNameLength, "The chat that gets it.").needed(),
			text("idempotencyKey", maxIDLength, "As in send_message."))...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			sent, err := t.client.Forward(ctx, a.address(), a.MessageID, whatsapp.Address{Name: a.To}, a.IdempotencyKey)
			return sentResult(sent), err
		}),
	}
}
