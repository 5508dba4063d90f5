package whatsapp

import (
	"context"
	"errors"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// Status is whether the tools can work, and what to do if not.
type Status struct {
	Running   bool    `json:"running"`
	TargetURL *string `json:"targetUrl"`
	LoggedIn  bool    `json:"loggedIn"`
	State     *string `json:"state"`
	Hidden    bool    `json:"hidden"`
	Offline   bool    `json:"offline"`
	Message   string  `json:"message"`
}

// Status never fails: trouble is its answer.
func (c *Client) Status(ctx context.Context) Status {
	link, view, err := c.browser.Connect(ctx)
	if err == nil && view.State == jsbundle.StateReady {
		var summary store.Summary
		summary, err = store.Summarize(ctx, link.Page)
		view.Offline = summary.Offline(view)
	}
	if err = c.browser.Explain(err); err != nil {
		return Status{Running: failure.KeyOf(err) != failure.NotRunning, Message: err.Error()}
	}
	status := Status{
		Running: true, TargetURL: &view.URL, LoggedIn: view.State == jsbundle.StateReady, State: &view.State,
		Hidden: view.Hidden, Offline: view.Offline, Message: session.StateAdvice[view.State],
	}
	if status.LoggedIn && view.Hidden && !c.config.WakeHidden {
		status.Message = session.ErrHidden().Error()
	}
	if view.Offline {
		status.Message += " It is offline: new messages are missing, and sent ones stay pending."
	}
	if problem := c.Scripts().Problem(); problem != nil {
		status.Message += " " + problem.Error()
	}
	return status
}

// Screenshot returns the window as a PNG, unless it could show a login code or a hidden chat.
func (c *Client) Screenshot(ctx context.Context) ([]byte, error) {
	if c.policy.HidesChats() {
		return nil, failure.New(failure.NotAllowed, "Screenshots are off while WA_MCP_READ_CHATS or WA_MCP_DENY_CHATS is set, because they would show hidden chats.")
	}
	var picture []byte
	err := c.Inspect(ctx, func(tab cdp.Session, page *jsbundle.Page) (err error) {
		if err := safeToShow(ctx, page); err != nil {
			return err
		}
		picture, err = pictureWithin(ctx, c.config.Waits.PageWait.Duration()/2, tab.Screenshot)
		return errors.Join(err, safeToShow(ctx, page))
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
}

// pictureWithin gives up on a window that draws nothing. One that is covered or on
// another desktop can still tell the page that it is visible.
func pictureWithin(ctx context.Context, limit time.Duration, take func(context.Context) ([]byte, error)) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	picture, err := take(limited)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return nil, failure.New(failure.WindowHidden, "WhatsApp's window drew nothing for %s, so it is covered or minimised. Ask the user to show it.", limit)
	}
	return picture, err
}

// A page that is not understood could be the login code in new markup.
func safeToShow(ctx context.Context, page *jsbundle.Page) error {
	view, err := page.Window(ctx)
	switch {
	case err != nil:
		return err
	case view.State == jsbundle.StateLogin, view.State == jsbundle.StateUnknown:
		return session.ErrState(view.State)
	case view.Hidden:
		return failure.New(failure.WindowHidden, "WhatsApp's window is hidden or minimised, so there is nothing to picture. Ask the user to show it.")
	}
	return session.CheckChatLock(ctx, page)
}
