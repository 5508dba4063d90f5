package session

import (
	"context"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// filterWait is how long the list of chats gets to follow its search box. A list that fits the query already never changes.
const filterWait = 1500 * time.Millisecond

// ChooseRecipient searches the list of chats to forward to, and ticks a row. With alone, the search
// must leave no other row, because a namesake's would look the same.
func (s *Session) ChooseRecipient(ctx context.Context, row control.Control, query string, alone bool) error {
	box := s.Editor(RecipientSearch)
	if err := box.Focus(ctx); err != nil {
		return err
	}
	names := func() ([]string, error) { return jsbundle.Call[[]string](ctx, s.Page, "recipientNames", nil) }
	unfiltered, err := names()
	if err != nil {
		return err
	}
	if err := s.Retry(ctx, func() error { return box.Type(ctx, "", query) }); err != nil {
		return err
	}
	found, typed := false, time.Now()
	err = wait.Until(ctx, s.PageWait(), "the list of chats", func() (bool, error) {
		now, err := names()
		if err != nil || (slices.Equal(now, unfiltered) && time.Since(typed) < filterWait) {
			return false, err
		}
		found, err = s.Has(ctx, row)
		found = found && (!alone || len(now) == 1)
		return found || time.Since(typed) > s.PageWait()/2, err
	})
	if err != nil {
		return err
	}
	if !found {
		return failure.New(failure.InputNotFound,
			"WhatsApp's list of chats to forward to has no single row for %q. Only admins may write there, the contact is blocked, or another row has that name. Nothing was sent.", row.Text)
	}
	return s.ScrollToAndClick(ctx, row)
}
