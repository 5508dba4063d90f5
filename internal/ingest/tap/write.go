package tap

import (
	"cmp"
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// write puts the messages on disk, and returns the ids of the chats for which that failed.
func (r *run) write(ctx context.Context, chats []jsbundle.TapMessages) (failed []string, _ error) {
	if len(chats) == 0 {
		return nil, nil
	}
	batches := make([]archive.Batch, len(chats))
	for i, part := range chats {
		batches[i] = batchOf(part)
	}
	// The assistant hears of a question last, so that its answer can use the messages of the same batch.
	defer r.announce(chats)
	if _, err := r.writer.Append(ctx, batches...); err == nil {
		return nil, nil
	}
	// One folder that cannot be written must not hold up the others.
	var first error
	for _, batch := range batches {
		if _, err := r.writer.Append(ctx, batch); err != nil {
			failed, first = append(failed, batch.Chat.ID), cmp.Or(first, err)
		}
	}
	return failed, first
}

func (r *run) announce(chats []jsbundle.TapMessages) {
	for _, part := range chats {
		if part.Chat.Direct && !part.Chat.Locked && r.Heard != nil {
			r.Heard(part.Chat, part.Messages)
		}
	}
}

func chatOf(chat jsbundle.TapChat) archive.Chat {
	return archive.Chat{ID: chat.ID, Name: chat.Name, Direct: chat.Direct, Locked: chat.Locked}
}

func (r *run) recordLocks(ctx context.Context, changed []jsbundle.TapChat) error {
	if len(changed) == 0 {
		return nil
	}
	chats := make([]archive.Chat, len(changed))
	for i, chat := range changed {
		chats[i] = chatOf(chat)
	}
	return coverage.RecordLocks(ctx, r.Archive, chats)
}

func batchOf(part jsbundle.TapMessages) archive.Batch {
	records := make([]archive.Record, len(part.Messages))
	for i, message := range part.Messages {
		records[i] = recordOf(message)
	}
	return archive.Batch{Chat: chatOf(part.Chat), Source: archive.SourceTap, Records: records}
}

func recordOf(message jsbundle.TapMessage) archive.Record {
	record := archive.Record{
		TS: message.TS, MsgID: message.ID, SenderID: message.SenderID, SenderName: message.SenderName, FromMe: new(message.FromMe),
		Body: message.Body, Media: message.Media, Filename: message.Filename, ReplyTo: (*archive.Quote)(message.ReplyTo),
		Forwarded: message.Forwarded, Edited: message.Edited, Deleted: message.Deleted, System: message.System,
	}
	if !message.ReactionsPending {
		record.Reactions = make([]archive.Reaction, len(message.Reactions))
		for i, reaction := range message.Reactions {
			record.Reactions[i] = archive.Reaction(reaction)
		}
	}
	return record
}
