package history

import (
	"context"
	"slices"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Comparison is how the rows that the open chat shows agree with the store. It holds no name, text or id.
type Comparison struct {
	// Rows counts the rows that were compared.
	Rows        int
	Differences []Difference
}

// Difference is a row about which the two sources disagree.
type Difference struct {
	// Row counts from the newest row compared, from 1.
	Row int
	// Type is the row's type.
	Type string
	// Fields are the record's fields that differ, or "id" alone if the store has no such message.
	Fields []string
}

// Compare looks up each filled row of the open chat in the store. pageID is the page's own id of that chat. It changes nothing.
func Compare(ctx context.Context, page *jsbundle.Page, pageID string) (Comparison, error) {
	view, err := page.Conversation(ctx)
	if err != nil {
		return Comparison{}, err
	}
	var compared Comparison
	for _, row := range slices.Backward(view.Rows) {
		if row.Message == nil || row.Truncated {
			continue
		}
		stored, err := store.FindMessage(ctx, page, pageID, row.BareID)
		if err != nil {
			return compared, err
		}
		var fields []string
		switch {
		case stored != nil && row.Album == 0:
			fields = Differences(*row.Message, StoredRow{stored}.Record(view.ChatID != nil).Message)
		case stored == nil && row.Message.Type != "system": // The page draws some notices without storing them.
			fields = []string{"id"}
		}
		if compared.Rows++; len(fields) > 0 {
			compared.Differences = append(compared.Differences, Difference{Row: compared.Rows, Type: row.Message.Type, Fields: fields})
		}
	}
	return compared, nil
}

// maxShownReactions is how many different emoji fit under a row.
const maxShownReactions = 4

// Differences names the fields in which a row's record and the store's disagree. What the row does not tell is no difference.
func Differences(row, stored jsbundle.Message) (fields []string) {
	same := func(field string, equal bool) {
		if !equal {
			fields = append(fields, field)
		}
	}
	told := func(shown, kept *string) bool { return shown == nil || *shown == nullable.Value(kept) }
	same("id", row.ID == stored.ID)
	same("author", told(row.Author, stored.Author))
	same("text", strings.TrimSpace(nullable.Value(row.Text)) == strings.TrimSpace(nullable.Value(stored.Text)))
	same("time", told(row.Time, stored.Time))
	same("date", told(row.Date, stored.Date))
	same("ts", row.TS == nil || *row.TS/60 == nullable.Value(stored.TS)/60)
	same("direction", told(row.Direction, stored.Direction))
	same("type", row.Type == stored.Type || row.Type == unknownType)
	same("filename", row.Filename == stored.Filename)
	same("options", slices.Equal(row.Options, stored.Options))
	// A quotation is drawn shortened, and as a label where it has no words.
	same("replyTo", (row.ReplyTo == nil) == (stored.ReplyTo == nil) && (row.ReplyTo == nil || told(row.ReplyTo.Author, stored.ReplyTo.Author)))
	same("forwarded", row.Forwarded == stored.Forwarded)
	same("edited", row.Edited == stored.Edited)
	same("reactions", len(stored.Reactions) > maxShownReactions || slices.Equal(slices.Sorted(slices.Values(row.Reactions)), slices.Sorted(slices.Values(stored.Reactions))))
	same("status", row.Status == stored.Status)
	same("album", row.Album == stored.Album)
	return fields
}
