package history

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// TypeOf is a stored message's type. Beyond those that a row can have, it knows "event".
func TypeOf(stored *store.Message) string {
	switch {
	case stored.System:
		return "system"
	case stored.Deleted:
		return "deleted"
	}
	return cmp.Or(stored.Media, "text")
}

// RecordOf returns the record of one stored message.
func RecordOf(stored *store.Message) Message {
	date, clock, _ := strings.Cut(stored.Local, " ")
	message := Message{Handle: stored.RowID(), Extra: stored.Extra, ViewOnce: stored.ViewOnce, Message: jsbundle.Message{
		ID: stored.RowID(), Author: nullable.UnlessZero(stored.Author), Time: &clock, Date: &date, TS: new(stored.TS), Type: TypeOf(stored),
		Filename: stored.Filename, Forwarded: stored.Forwarded, Edited: stored.Edited, Status: stored.Status,
	}}
	text := cmp.Or(stored.Sentence, stored.Body)
	if stored.Poll != nil {
		for _, option := range stored.Poll.Options {
			message.Options = append(message.Options, option.Name)
		}
		text = strings.TrimSuffix(text, "\n- "+strings.Join(message.Options, "\n- "))
	}
	message.Text = nullable.UnlessZero(text)
	switch {
	case stored.System:
	case stored.FromMe:
		message.Direction = new(Outgoing)
	default:
		message.Direction = new(Incoming)
	}
	if quote := stored.ReplyTo; quote != nil {
		message.ReplyTo = &jsbundle.Quote{Author: nullable.UnlessZero(cmp.Or(stored.QuotedAuthor, quote.SenderName)), Text: nullable.UnlessZero(quote.Body)}
	}
	for _, reaction := range stored.Reactions {
		message.Reactions = append(message.Reactions, reaction.Emoji)
	}
	return message
}

// The conversation draws pictures as one row when one person sent at least minAlbum in a row.
const (
	minAlbum        = 4
	maxAlbum        = 102
	albumGapSeconds = 600
)

// StoredRow is the stored messages that the conversation draws as one row, oldest first.
type StoredRow []*store.Message

// MayShareRow reports whether two neighbours could be pictures of one album.
func MayShareRow(older, newer *store.Message) bool {
	if older.Album != "" || newer.Album != "" {
		return older.Album == newer.Album
	}
	return older.Groupable && newer.Groupable && older.SenderID == newer.SenderID && older.Forwarded == newer.Forwarded && newer.TS-older.TS <= albumGapSeconds
}

// RowsOf splits messages into rows. Both are oldest first.
func RowsOf(messages []*store.Message) []StoredRow {
	var rows []StoredRow
	for len(messages) > 0 {
		size := 1
		for size < min(len(messages), maxAlbum) && MayShareRow(messages[size-1], messages[size]) {
			size++
		}
		if size < minAlbum && messages[0].Album == "" {
			size = 1
		}
		rows, messages = append(rows, messages[:size]), messages[size:]
	}
	return rows
}

// Record returns the record that reading the row would give. longIDs is for the older markup, whose rows have whole keys.
func (r StoredRow) Record(longIDs bool) Message {
	idOf := func(stored *store.Message) string {
		if longIDs {
			return stored.Key
		}
		return stored.RowID()
	}
	message := RecordOf(r[0])
	message.ID = idOf(r[0])
	if message.Type == "event" {
		message.Type = unknownType
	}
	if len(r) == 1 {
		return message
	}
	message.ID = fmt.Sprintf("album-%s-%s-%d", message.ID, idOf(r[len(r)-1]), len(r))
	message.Type, message.Album, message.Duration = "image", len(r), 0
	for _, picture := range r {
		message.Pictures = append(message.Pictures, picture.RowID())
		message.Text = cmp.Or(message.Text, nullable.UnlessZero(picture.Body))
	}
	return message
}
