package sweep

import (
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// checkReading refuses another chat's messages, and an empty reading of a chat that must have some.
func checkReading(group archive.Group, reading whatsapp.Reading, found collected) error {
	if id := nullable.Value(reading.ChatID); id != "" && !group.Direct && len(group.ChatIDs) > 0 && !slices.Contains(group.ChatIDs, id) {
		return failure.New(failure.ChatNotFound, "The chat called %q is not the archived group of that name, so nothing was stored.", group.Name)
	}
	dated := slices.ContainsFunc(reading.Messages, func(message whatsapp.Message) bool { return message.TS != nil })
	if !dated && (group.Last != "" || !found.since.IsZero()) {
		return failure.New(failure.SelectorsOutdated,
			"No message was understood in %q. Unless the chat was cleared, WhatsApp's markup has changed: run `whatsapp-mcp verify`.", reading.Chat)
	}
	return nil
}

// checkFormerName keeps a chat out of the folder of a group that once had its
// name, unless it holds that group's last message.
func (s Sweeper) checkFormerName(chat archive.Chat, reading whatsapp.Reading) error {
	group, found, err := s.Archive.Groups.Find(chat)
	if err != nil || !found || chat.ID != "" || len(called(chat.Name, []archive.Group{group})) > 0 {
		return err
	}
	last, _, err := s.Archive.Days.LastMessage(group)
	if err != nil || holds(reading, last) {
		return err
	}
	return failure.New(failure.ChatAmbiguous,
		"%q is a former name of the archived group %q, and nothing shows that they are one chat, so nothing was stored. Let `archive run` store a message of it first.", chat.Name, group.Name)
}

// holds reports whether a reading has an archived message.
func holds(reading whatsapp.Reading, stored archive.Record) bool {
	return stored.MsgID != "" && slices.ContainsFunc(reading.Messages, func(message whatsapp.Message) bool { return message.Handle == stored.MsgID })
}
