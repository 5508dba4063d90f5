package whatsapp

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const (
	// idleAfter is the pause that ends someone's typing.
	idleAfter = time.Second
	idleWait  = 10 * time.Second
)

// awaitIdleUser keeps us from taking the composer or the window in mid-word.
func (w *window) awaitIdleUser(ctx context.Context) error {
	var (
		last  string
		since time.Time
	)
	err := wait.Until(ctx, idleWait, "the user to pause", func() (bool, error) {
		activity, err := w.page.Activity(ctx)
		if activity != last || since.IsZero() {
			last, since = activity, time.Now()
		}
		return time.Since(since) >= idleAfter, err
	})
	if errors.Is(err, wait.ErrTimeout) {
		return moved("the user is typing")
	}
	return err
}

// letUserFinish waits before the window leaves a chat that the user is writing
// in. Their next keys, Enter among them, would go to the other chat.
func (w *window) letUserFinish(ctx context.Context, nextChat string) error {
	title, err := w.page.WritingIn(ctx)
	if err != nil || title == "" || sameTitle(title, nextChat) {
		return err
	}
	return w.awaitIdleUser(ctx)
}

// comeBack returns to the composition's chat after a dropped socket, a reload,
// a dialog or the user's click on another chat.
func (c *composition) comeBack(ctx context.Context) error {
	if err := c.prepare(ctx); err != nil {
		return err
	}
	if !c.astray {
		if _, err := c.page.Composer(ctx); jsbundle.TagOf(err) != jsbundle.Moved {
			return err
		}
	}
	view, err := c.page.Window(ctx)
	if err != nil {
		return err
	}
	if view.OpenChat != nil && (c.chat.namesake || !sameTitle(*view.OpenChat, c.chat.Name)) {
		if err := c.awaitIdleUser(ctx); err != nil {
			return err
		}
		c.usersChat = *view.OpenChat
	}
	err = c.enter(ctx, c.chat)
	if c.landmark != "" && jsbundle.TagOf(err) == jsbundle.Moved {
		// Our own text has changed the row by which the chat was known.
		_, err = c.openHolding(ctx, Address{Name: c.chat.Name, Holding: c.landmark})
	}
	c.astray = err != nil
	return err
}

// handBack reopens the chat that the user had gone to.
func (c *composition) handBack(ctx context.Context) error {
	if c.usersChat == "" {
		return nil
	}
	chat, err := choose(Address{Name: c.usersChat}, c.census.rows)
	if err != nil {
		// It is hidden from us or has a namesake. The user's next words must not go to ours.
		return c.closeChat(ctx)
	}
	return c.enter(ctx, chat)
}
