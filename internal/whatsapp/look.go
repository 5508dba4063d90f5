package whatsapp

import (
	"context"
	"log/slog"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// view is what the work of a look gets. It has no way to send input.
type view struct {
	page  *jsbundle.Page
	chats *chatlist.Directory
	// chat is the chat that the look is about, if it has an address.
	chat store.Chat
}

// look is the runner for work that only reads the store. It takes no lock and moves no focus, so it works while
// the window is hidden and while the user types. Chat Lock and the user's lists hold. An address may be empty.
// The error is left unexplained if it is store.Unavailable.
func look[R any](ctx context.Context, c *Client, address Address, work func(*view) (R, error)) (result R, err error) {
	defer func() {
		if _, unavailable := store.Unavailable(err); !unavailable {
			err = c.browser.Explain(err)
		}
	}()
	if address != (Address{}) {
		if err := c.permitAddress(opensChat, address.Name); err != nil {
			return result, err
		}
	}
	s := c.newSession()
	if _, err := s.Connect(ctx); err != nil {
		return result, c.browser.Explain(err)
	}
	v := &view{page: s.Page}
	if v.chats, err = c.rules.Directory(ctx, s.Page); err == nil && address != (Address{}) {
		v.chat, err = v.chats.Resolve(ctx, address)
	}
	if err != nil {
		return result, err
	}
	return work(v)
}

// lookOr is look, with the rows' way to the same result for when the store cannot serve.
func lookOr[R any](ctx context.Context, c *Client, address Address, work func(*view) (R, error), rows func() (R, error)) (R, store.Source, error) {
	result, err := look(ctx, c, address, work)
	why, unavailable := store.Unavailable(err)
	if !unavailable {
		return result, store.FromStore, err
	}
	slog.Debug("the rows serve", "why", why)
	result, err = rows()
	return result, store.FromRows, err
}

// lookOnly is look for what the rows cannot do. instead is a sentence that names the way that still works.
func lookOnly[R any](ctx context.Context, c *Client, address Address, instead string, work func(*view) (R, error)) (R, error) {
	result, err := look(ctx, c, address, work)
	if why, unavailable := store.Unavailable(err); unavailable {
		err = store.ErrUnavailable(why, instead)
	}
	return result, err
}
