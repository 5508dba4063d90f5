// Package whatsapp is the operations on the user's window, one file each, and
// the runner that they all go through. It decides, waits and retries. What the
// page looks like is the business of js/.
package whatsapp

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/limiter"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/bookmark"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/chatlist"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/compose"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/history"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/session"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// The records and arguments of the operations.
type (
	// Address is how a caller names a chat.
	Address = chatlist.Address
	// Chat is a row of the chat list.
	Chat = chatlist.Chat
	// Message is a row of a conversation.
	Message = history.Message
	// Outgoing is a message to send.
	Outgoing = compose.Outgoing
)

// Client is safe for concurrent use. It connects on demand.
type Client struct {
	config    config.Config
	policy    access.Policy
	rules     chatlist.Rules
	browser   *session.Browser
	limiter   *limiter.Limiter
	audit     *audit.Log
	outbox    *outbox.Outbox
	bookmarks bookmark.Store

	// These belong to whichever operation holds the window's lock.
	chatListCache chatlist.Cache
	historyMemory history.Memory
}

// New touches neither the browser nor the disk.
func New(settings config.Config) *Client {
	stateDir := string(settings.StateDir)
	return &Client{
		config:    settings,
		policy:    settings.Access.Policy(),
		rules:     chatlist.NewRules(settings),
		browser:   &session.Browser{Address: settings.CDPAddress(), Scripts: jsbundle.NewScripts(string(settings.BundleDir))},
		limiter:   limiter.New(stateDir, settings.Rate),
		audit:     audit.New(stateDir),
		outbox:    outbox.New(stateDir),
		bookmarks: bookmark.Store{Dir: stateDir},
	}
}

// Scripts is the page code that the client injects.
func (c *Client) Scripts() *jsbundle.Scripts { return c.browser.Scripts }

// Close drops the connection.
func (c *Client) Close() {
	c.outbox.Answered()
	c.browser.Close()
}

// Inspect hands the page, in whatever state, to code that only looks. It does
// not wait for the window.
func (c *Client) Inspect(ctx context.Context, look func(cdp.Session, *jsbundle.Page) error) error {
	link, _, err := c.browser.Connect(ctx)
	if err == nil {
		err = look(link.Conn.Session, link.Page)
	}
	return c.browser.Explain(err)
}
