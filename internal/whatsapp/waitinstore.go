package whatsapp

import (
	"cmp"
	"context"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// storedWatch is how far a wait in one chat has come in the store.
type storedWatch struct {
	chat store.Chat
	// last is the newest message that is not wanted, or nil in an empty chat.
	last *store.Message
	// wholeRow is set while last stands for its row, and so for the rest of its album.
	wholeRow bool
}

func (m *messageWatch) lookAt() Address {
	if m.stored == nil {
		return m.address
	}
	// The id outlasts a new name, and a change of the row by which a namesake was known.
	return Address{Name: m.stored.chat.ID}
}

func (m *messageWatch) inStore(ctx context.Context, v *view, _ []string) ([]Message, error) {
	if m.stored == nil {
		start, err := m.findStoredStart(ctx, v)
		if err != nil {
			return nil, err
		}
		m.stored = start
		// The rows go on from here if the store breaks during the wait.
		defer m.saveStored()
	}
	s := m.stored
	fresh, err := history.StoredAfter(ctx, v.page, v.chat.PageIDs, s.last)
	if err != nil {
		return nil, err
	}
	rows := history.RowsOf(fresh)
	if s.wholeRow {
		rows = history.RowsOf(append([]*store.Message{s.last}, fresh...))[1:]
	}
	if s.chat, s.wholeRow = v.chat, false; len(fresh) > 0 {
		s.last = fresh[len(fresh)-1]
	}
	var messages []Message
	for _, row := range slices.DeleteFunc(rows, func(row history.StoredRow) bool { return row[0].FromMe || row[0].System }) {
		messages = append(messages, row.Record(false))
	}
	return messages, nil
}

func (m *messageWatch) findStoredStart(ctx context.Context, v *view) (*storedWatch, error) {
	marks, err := m.client.bookmarks.Load()
	if err != nil {
		return nil, err
	}
	start, id := &storedWatch{chat: v.chat}, cmp.Or(m.afterID, marks.Message(v.chat.Name))
	if history.IsSealed(id) {
		return nil, store.ErrOff
	}
	if id != "" {
		if start.last, _, err = history.FindStored(ctx, v.page, v.chat.PageIDs, id); err != nil {
			return nil, err
		}
	}
	switch {
	case start.last != nil:
		// A bookmark from the store names an album's last picture.
		start.wholeRow = m.afterID != "" || id != start.last.RowID()
	case m.afterID != "":
		return nil, history.ErrNotStored(id)
	default:
		start.last, err = history.NewestStored(ctx, v.page, v.chat.PageIDs)
	}
	return start, err
}

func (m *messageWatch) saveStored() {
	if s := m.stored; s.last != nil {
		m.client.bookmarks.SaveMessage(s.chat.Name, s.last.RowID(), s.chat.Unread)
	}
}
