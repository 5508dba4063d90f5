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
		Description: "Returns the unsent text in a chat's message box, or null. Use it after draft_conflict to show the user what is there. " +
			"The draft stays as it is, but the chat is opened, which marks it read.",
		Schema: takes(inChat()...),
		run: handle(func(ctx context.Context, a chatArguments) (any, error) {
			read, err := t.client.ReadDraft(ctx, a.address())
			return draft{read.Chat, nullable.UnlessZero(read.Text)}, err
		}),
	}
}

func (t windowTools) clearDraft() Tool {
	return Tool{
		Name: "clear_draft", Title: "Delete a draft", Effect: Destroys,
		Description: "Deletes the unsent text in a chat's message box and returns it as previousDraft. The user wrote that text: " +
			"use this only when they have asked for it. It opens the chat, which marks it read.",
		Schema: takes(inChat()...),
		run: handle(func(ctx context.Context, a chatArguments) (any, error) {
			draft, err := t.client.ClearDraft(ctx, a.address())
			return replacedDraft{draft.Chat, nullable.UnlessZero(draft.Text)}, err
		}),
	}
}

func clearDraftFlag() parameter {
	return flag("clearDraft", "Delete the user's unsent draft in this chat first. Only with the user's consent.")
}

func (t windowTools) setDraft() Tool {
	type arguments struct {
		chatArguments
		Text       string
		ClearDraft bool
	}
	return Tool{
		Name: "set_draft", Title: "Leave a draft", Effect: Destroys,
		Description: "Writes text into a chat's message box for the user to check and send. Nothing is sent. " +
			"Prefer it to send_message when the user has not approved the exact words. It opens the chat, which marks it read. " +
			"An existing draft gives draft_conflict.",
		Schema: takes(inChat(text("text", whatsapp.MaxTextRunes, "The draft.").needed(), clearDraftFlag())...),
		run: handle(func(ctx context.Context, a arguments) (any, error) {
			draft, err := t.client.SetDraft(ctx, a.address(), a.Text, a.ClearDraft)
			return replacedDraft{draft.Chat, nullable.UnlessZero(draft.Text)}, err
		}),
	}
}
