package tap

import (
	"cmp"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// pageBatch is the head of the page's queue, with all that the page tells of each message.
type pageBatch struct {
	jsbundle.TapBatch
	Chats []chatMessages `json:"chats"`
}

type chatMessages struct {
	Chat     jsbundle.TapChat `json:"chat"`
	Messages []store.Message  `json:"messages"`
}

// write puts new messages on disk, and returns the ids of the chats for which that failed.
func (r *run) write(ctx context.Context, chats []chatMessages) (failed []string, _ error) {
	if len(chats) == 0 {
		return nil, nil
	}
	// The assistant hears of a question last, so that its answer can use the messages of the same batch.
	defer r.announce(chats)
	if r.store(ctx, chats...) == nil {
		return nil, nil
	}
	// One folder that cannot be written must not hold up the others.
	var first error
	for _, part := range chats {
		if err := r.store(ctx, part); err != nil {
			failed, first = append(failed, part.Chat.ID), cmp.Or(first, err)
		}
	}
	return failed, first
}

// storeHistory is write for the backfill. The assistant hears nothing of it.
func (r *run) storeHistory(ctx context.Context, chat jsbundle.TapChat, messages []store.Message) error {
	return r.store(ctx, chatMessages{chat, messages})
}

func (r *run) store(ctx context.Context, chats ...chatMessages) error {
	removedAt, err := coverage.Removals(r.Archive)
	if err != nil {
		return err
	}
	batches := make([]archive.Batch, len(chats))
	var files []coverage.WantedFile
	for i, part := range chats {
		if moment, removed := removedAt[part.Chat.ID]; removed {
			part.Messages = slices.DeleteFunc(slices.Clone(part.Messages), func(message store.Message) bool { return message.TS <= moment })
		}
		batches[i] = archive.Batch{Chat: chatOf(part.Chat), Source: archive.SourceTap}
		for _, message := range part.Messages {
			batches[i].Records = append(batches[i].Records, recordOf(message))
		}
		wanted, err := r.files.Assess(batches[i], part.Messages)
		if err != nil {
			return err
		}
		files = append(files, wanted...)
	}
	return r.files.Note(files, func() error {
		_, err := r.writer.Append(ctx, batches...)
		return err
	})
}

func (r *run) announce(chats []chatMessages) {
	for _, part := range chats {
		if !part.Chat.Direct || part.Chat.Locked || r.Heard == nil {
			continue
		}
		messages := make([]jsbundle.TapMessage, len(part.Messages))
		for i, message := range part.Messages {
			messages[i] = message.TapMessage
		}
		r.Heard(part.Chat, messages)
	}
}

func chatOf(chat jsbundle.TapChat) archive.Chat {
	return archive.Chat{ID: chat.ID, Name: chat.Name, Direct: chat.Direct, Locked: chat.Locked}
}

func recordOf(message store.Message) archive.Record {
	record := archive.Record{
		TS: message.TS, MsgID: message.ID, SenderID: message.SenderID, SenderName: message.SenderName, FromMe: new(message.FromMe),
		Body: message.Body, Media: message.Media, Filename: message.Filename, ReplyTo: (*archive.Quote)(message.ReplyTo),
		Forwarded: message.Forwarded, Edited: message.Edited, Deleted: message.Deleted, System: message.System, Extra: message.Extra,
	}
	if !message.ReactionsPending {
		record.Reactions = make([]archive.Reaction, len(message.Reactions))
		for i, reaction := range message.Reactions {
			record.Reactions[i] = archive.Reaction(reaction)
		}
	}
	return record
}
