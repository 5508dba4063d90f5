package whatsapp

import (
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/bookmark"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// messageWatch is a wait for the next messages of one chat. In the store it touches nothing. In
// the rows, the chat is open for the first and the last look, and when its row in the list has changed.
type messageWatch struct {
	listWatch
	client  *Client
	address Address
	afterID string
	// stored is nil until the first look at the store has succeeded, and chat until the first at the rows.
	stored *storedWatch
	chat   *chatlist.Target
	// last is the newest row that is not wanted, or nil in an empty chat.
	last *jsbundle.MessageRow
	// rows is how the rows with the chat's name looked at the last look.
	rows []Chat
}

// AwaitIn returns the incoming messages of a chat that follow afterID. Without one,
// it goes on from a recent send, read or wait in that chat, or else from now.
func (c *Client) AwaitIn(ctx context.Context, address Address, afterID string, timeout time.Duration) (Reading, error) {
	watch := &messageWatch{client: c, address: address, afterID: afterID}
	messages, source, err := await(ctx, c, timeout, watch)
	read := Reading{Chat: address.Name, Source: source, Messages: messages, StoppedBy: paging.Date}
	if source == store.FromStore && watch.stored != nil {
		watch.saveStored()
		read.Chat, read.Aliases = watch.stored.chat.Name, watch.stored.chat.Aliases
	}
	return read, err
}

func (m *messageWatch) inRows(ctx context.Context, last bool) ([]Message, error) {
	c := m.client
	if m.chat != nil && !last {
		changed, err := run(ctx, c, operation{effect: readsList}, func(w *window) (bool, error) { return m.rowChanged(ctx, w) })
		if err != nil || !changed {
			return nil, err
		}
	}
	read := func(w *window) ([]Message, error) { return m.readOpenChat(ctx, w, c.bookmarks) }
	messages, err := run(ctx, c, operation{effect: opensChat, chat: m.address}, read)
	if failure.KeyOf(err) == failure.ChatAmbiguous && m.last != nil {
		// The new message has changed the row by which a namesake was known.
		m.address = Address{Name: m.address.Name, Holding: m.last.BareID}
		return run(ctx, c, operation{effect: opensChat, chat: m.address}, read)
	}
	if err != nil {
		m.rows = nil
	}
	return messages, err
}

// rowChanged opens nothing. A message lifts its chat to the top of the list and changes its row.
func (m *messageWatch) rowChanged(ctx context.Context, w *window) (bool, error) {
	archived := m.chat.Record().Archived
	if may, err := m.mayLook(ctx, w, archived, false); !may {
		return false, err
	}
	rows, err := w.chats.Chats(ctx, archived, topChats)
	if err != nil {
		return false, err
	}
	now := slices.DeleteFunc(chatlist.Records(rows), func(chat Chat) bool { return chat.Name != m.chat.Name })
	changed := slices.ContainsFunc(now, func(chat Chat) bool {
		return !slices.ContainsFunc(m.rows, func(was Chat) bool {
			return was.Unread == chat.Unread && nullable.Value(was.LastMessage) == nullable.Value(chat.LastMessage) && nullable.Value(was.Time) == nullable.Value(chat.Time)
		})
	})
	m.rows = now
	return changed, nil
}

func (m *messageWatch) readOpenChat(ctx context.Context, w *window, marks bookmark.Store) ([]Message, error) {
	if m.chat == nil {
		if err := m.findStart(ctx, w, marks); err != nil {
			return nil, err
		}
		m.chat, m.rows = &w.chat, []Chat{w.chat.Record()}
	}
	s, err := w.history.AtEnd(ctx)
	if err != nil || len(s.Rows()) == 0 {
		return nil, err
	}
	count, err := m.countNew(ctx, w, s)
	if err == nil && count > 0 {
		_, count, err = s.Scan(ctx, paging.Goal{Count: count}, true)
	}
	if err != nil {
		return nil, err
	}
	marks.SaveMessage(w.chat.Name, s.Record(s.Rows()[0]).ID, 0)
	return slices.DeleteFunc(s.Messages(count), func(message Message) bool { return nullable.Value(message.Direction) != history.Incoming }), nil
}

func (m *messageWatch) findStart(ctx context.Context, w *window, bookmarks bookmark.Store) error {
	marks, err := bookmarks.Load()
	if err != nil {
		return err
	}
	var (
		s        *history.Scroller
		position int
	)
	if m.afterID != "" {
		var place history.Place
		place, err = w.history.Locate(ctx, m.afterID)
		s, position = place.Scroller, place.Position
	} else if id := marks.Message(w.chat.Name); id != "" {
		s, position, err = w.history.SeekRecent(ctx, id)
	} else {
		s, err = w.history.AtEnd(ctx)
	}
	if err == nil && len(s.Rows()) > 0 {
		m.last = &s.Rows()[max(position, 0)]
	}
	return err
}

// countNew returns how many rows follow the last unwanted one.
func (m *messageWatch) countNew(ctx context.Context, w *window, s *history.Scroller) (int, error) {
	if m.last == nil {
		_, err := s.ScanSince(ctx, 0, "")
		return len(s.Rows()), err
	}
	if _, err := s.ScanSince(ctx, nullable.Value(m.last.Message.TS), history.Identity(*m.last)); err != nil {
		return 0, err
	}
	if i := slices.IndexFunc(s.Rows(), func(row jsbundle.MessageRow) bool { return row.ID == m.last.ID }); i >= 0 && !w.history.HasUnstableIDs() {
		return i, nil
	}
	if i := slices.IndexFunc(s.Rows(), func(row jsbundle.MessageRow) bool { return history.Seal(row.Message) == history.Seal(m.last.Message) }); i >= 0 {
		return i, nil
	}
	return 0, failure.New(failure.MessageNotFound, "The message that the wait began from has gone. Call read_messages to see what is new.")
}
