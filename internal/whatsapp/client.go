// Package whatsapp is the operations on the user's window. It decides, waits
// and retries; what the page looks like is the business of js/.
package whatsapp

import (
	"context"
	"errors"
	"net/url"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/limiter"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/outbox"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const webHost = "web.whatsapp.com"

// Client is safe for concurrent use. It connects on demand.
type Client struct {
	config  config.Config
	policy  access.Policy
	scripts *jsbundle.Scripts
	limiter *limiter.Limiter
	audit   *audit.Log
	outbox  *outbox.Outbox

	mutex  sync.Mutex
	cached link

	// These belong to whoever holds the window.
	census census
	// recycles is set once the page has been seen to move ids between messages.
	recycles bool
	// longestScan is the most rows that one scroll has passed.
	longestScan int
}

// link is a connection and the bundle on it.
type link struct {
	conn *cdp.Conn
	page *jsbundle.Page
}

// New touches neither the browser nor the disk.
func New(settings config.Config) *Client {
	stateDir := string(settings.StateDir)
	return &Client{
		config:  settings,
		policy:  settings.Access.Policy(),
		scripts: jsbundle.NewScripts(string(settings.BundleDir)),
		limiter: limiter.New(stateDir, settings.Rate),
		audit:   audit.New(stateDir),
		outbox:  outbox.New(stateDir),
	}
}

// Scripts is the page code that the client injects.
func (c *Client) Scripts() *jsbundle.Scripts { return c.scripts }

// Close drops the connection.
func (c *Client) Close() {
	c.outbox.Answered()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.cached.conn != nil {
		c.cached.conn.Close()
	}
}

// Inspect hands the page, in whatever state, to code that only looks. It does
// not wait for the window.
func (c *Client) Inspect(ctx context.Context, look func(cdp.Session, *jsbundle.Page) error) error {
	linked, _, err := c.connect(ctx)
	if err == nil {
		err = look(linked.conn.Session, linked.page)
	}
	return c.explain(err)
}

// connect returns a working link and what the window shows.
func (c *Client) connect(ctx context.Context) (link, jsbundle.WindowView, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.cached.conn != nil {
		view, err := c.cached.page.Window(ctx)
		// With two tabs, the other one is in use when this one says "elsewhere".
		lost := errors.Is(err, cdp.ErrClosed) || (err == nil && (!isWhatsApp(view.URL) || view.State == jsbundle.StateElsewhere))
		if !lost {
			return c.cached, view, err
		}
		c.cached.conn.Close()
	}
	var (
		view jsbundle.WindowView
		err  error
	)
	c.cached, view, err = c.dial(ctx)
	return c.cached, view, err
}

// dial prefers a tab that is ready to one that is not.
func (c *Client) dial(ctx context.Context) (link, jsbundle.WindowView, error) {
	targets, err := cdp.Targets(ctx, c.config.CDPAddress())
	if err != nil {
		return link{}, jsbundle.WindowView{}, err
	}
	var (
		linked link
		view   jsbundle.WindowView
	)
	err = failure.New(failure.NotRunning, "The browser at %s has no WhatsApp Web page. Open https://%s in it, or run `whatsapp-mcp launch`.", c.config.CDPAddress(), webHost)
	for _, target := range targets {
		if (target.Type != "page" && target.Type != "webview") || !isWhatsApp(target.URL) {
			continue
		}
		if linked.conn != nil {
			linked.conn.Close()
		}
		if linked.conn, err = cdp.Dial(ctx, c.config.CDPAddress(), target); err != nil {
			continue
		}
		linked.page = jsbundle.NewPage(linked.conn.Session, c.scripts)
		if view, err = linked.page.Window(ctx); err == nil && view.State == jsbundle.StateReady {
			break
		}
	}
	return linked, view, err
}

func isWhatsApp(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Hostname() == webHost
}
