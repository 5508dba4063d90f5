package tools

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

type replacedDraft struct {
	Chat          string  `json:"chat"`
	PreviousDraft *string `json:"previousDraft"`
}

func (d replacedDraft) forModel() any { return replacedDraft{d.Chat, withinReply(d.PreviousDraft)} }

type draft struct {
	Chat  string  `json:"chat"`
	Draft *string `json:"draft"`
}

func (d draft) forModel() any { return draft{d.Chat, withinReply(d.Draft)} }

// withinReply keeps the longest draft from costing the model the whole reply.
func withinReply(text *string) *string {
	if text == nil {
		return nil
	}
	if short, cut := cutToLine(*text); cut {
		return new(short + "… (cut; `whatsapp-mcp call read_draft` and the audit log have all of it)")
	}
	return text
}

func (t windowTools) readDraft() Tool {
	return Tool{
		Name: "read_draft", Title: "Read a draft", Effect: Opens,
		Description: "Returns the unsent text in a chat, or null. It opens the chat and sends read receipts; list_chats shows drafts without that.",
		Schema:      takes(inChat()...),
		run: handle(func(ctx context.Context, a chatArguments) (any, error) {
			read, err := t.client.ReadDraft(ctx, a.address())
			return draft{read.Chat, nullable.UnlessZero(read.Text)}, err
		}),
	}
}

func (t windowTools) clearDraft() Tool {
	return Tool{
		Name: "clear_draft", Title: "Delete a draft", Effect: Destroys,
		Description: "Deletes the user's unsent text in a chat and returns it. Use it only when they ask. Sends read receipts.",
		Schema:      takes(inChat()...),
		run: handle(func(ctx context.Context, a chatArguments) (any, error) {
			draft, err := t.client.ClearDraft(ctx, a.address())
			return replacedDraft{draft.Chat, nullable.UnlessZero(draft.Text)}, err
		}),
	}
}

func clearDraftFlag() parameter {
	return flag("clearDraft", "Delete the user's draft first. Only with their consent.")
}

func (t windowTools) setDraft() Tool {
	type arguments struct {
		chatArguments
		Text       string
		ClearDraft bool
	}
	return Tool{
		Name: "set_draft", Title: "Leave a draft", Effect: Destroys,
		Description: "Use it when the user has not approved the exact words: leaves text in the chat for them to check and send. Sends read receipts.",
		Schema:      takes(inChat(text("text", whatsapp.MaxTextRunes, "").needed(), clearDraftFlag())...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			draft, err := t.client.SetDraft(ctx, a.address(), a.Text, a.ClearDraft)
			return replacedDraft{draft.Chat, nullable.UnlessZero(draft.Text)}, err
		}),
	}
}
