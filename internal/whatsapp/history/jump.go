package history

import (
	"context"
	"errors"
	"slices"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// UseStore lets History find messages in the store, under the page's own ids of the pinned chat.
func (h *History) UseStore(pageIDs []string) { h.pageIDs = pageIDs }

// FindStored returns the message with an id from one of a chat's ids in the page, or nil.
func FindStored(ctx context.Context, page *jsbundle.Page, pageIDs []string, id string) (_ *store.Message, pageID string, _ error) {
	for _, pageID := range pageIDs {
		if message, err := store.FindMessage(ctx, page, pageID, id); message != nil || err != nil {
			return message, pageID, err
		}
	}
	return nil, "", nil
}

// ErrNotStored is for an id that FindStored does not know.
func ErrNotStored(id string) error {
	return failure.New(failure.MessageNotFound, "This device has no message with the id %q in this chat. Take the id from find_messages or read_messages.", id)
}

// jump has the page show a stored message, however far back it is. end is the chat at its newest message.
func (h *History) jump(ctx context.Context, end *Scroller, id string) (Place, error) {
	message, pageID, err := FindStored(ctx, h.session.Page, h.pageIDs, id)
	if err != nil {
		return Place{}, err
	}
	if message == nil {
		return Place{}, ErrNotStored(id)
	}
	if pageID != h.pageIDs[0] {
		return Place{}, failure.New(failure.MessageNotFound, "WhatsApp keeps two conversations with this person, and %q is in the one that is no longer used.", id)
	}
	run, err := h.picturesUpTo(ctx, pageID, message)
	if err != nil {
		return Place{}, err
	}
	holds := func(row jsbundle.MessageRow) bool { return pictureIn(row, run) >= 0 }
	s := end
	if !slices.ContainsFunc(s.rows, holds) {
		if _, err := jsbundle.CallStore[any](ctx, h.session.Page, "jumpToMessage", map[string]string{"key": message.Key}); err != nil {
			return Place{}, err
		}
		if s, err = h.startAt(ctx, holds); err != nil {
			return Place{}, err
		}
	}
	position := slices.IndexFunc(s.rows, holds)
	row := s.rows[position]
	// The page has been seen to move ids between rows.
	if shown := nullable.Value(row.Message.Time); len(run) == 1 && row.Album == 0 && shown != "" && shown != nullable.Value(RecordOf(message).Time) {
		return Place{}, errNoRow
	}
	place := Place{Scroller: s, Position: position, Picture: pictureIn(row, run)}
	if row.Album > 0 || message.Album != "" {
		place.pictureKey = message.Key
	}
	return place, nil
}

// errNoRow sends Locate on to scrolling.
var errNoRow = errors.New("the page did not show the message's row")

// picturesUpTo returns a message and the pictures before it that may share its row, newest first.
func (h *History) picturesUpTo(ctx context.Context, pageID string, message *store.Message) ([]*store.Message, error) {
	run := []*store.Message{message}
	if !message.Groupable && message.Album == "" {
		return run, nil
	}
	older, err := store.NewPager(h.session.Page, pageID, message.Position()).Next(ctx, maxAlbum)
	for i := 0; i < len(older) && MayShareRow(&older[i], run[i]); i++ {
		run = append(run, &older[i])
	}
	return run, err
}

// pictureIn returns the place of run's first message in a row, from 0, or -1 if the row does not hold it.
func pictureIn(row jsbundle.MessageRow, run []*store.Message) int {
	if run[0].Album != "" && row.BareID == run[0].Album {
		return len(run) - 1
	}
	before := slices.IndexFunc(run, func(message *store.Message) bool { return message.RowID() == row.BareID })
	if before >= max(row.Album, 1) {
		return -1
	}
	return before
}

// startAt waits until a row is on screen, and starts a Scroller from the rows around it.
func (h *History) startAt(ctx context.Context, wanted func(jsbundle.MessageRow) bool) (*Scroller, error) {
	s, by := h.newScroller(), 0.0
	err := wait.Until(ctx, s.session.PageWait(), "the message to be shown", func() (bool, error) {
		if err := s.look(ctx, by); err != nil {
			return false, err
		}
		by = 0
		if at := slices.IndexFunc(s.view.Rows, wanted); at >= 0 {
			by = s.view.Rows[at].Y - s.view.Scroll.Viewport/3
		}
		return slices.ContainsFunc(filledRun(s.view.ConversationView), wanted), nil
	})
	if errors.Is(err, wait.ErrTimeout) {
		return nil, errNoRow
	}
	if err != nil {
		return nil, err
	}
	s.unjoined = 0
	return s, s.joinView()
}
