package session

import (
	"context"
	"errors"
	"net/url"
	"sync"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const webHost = "web.whatsapp.com"

// Link is a connection to WhatsApp's page and the bundle that is installed there.
type Link struct {
	Conn *cdp.Conn
	Page *jsbundle.Page
}

// Browser finds WhatsApp's page and keeps one link to it. It is safe for concurrent use.
type Browser struct {
	Address string
	Scripts *jsbundle.Scripts

	mutex sync.Mutex
	link  Link
}

// Close drops the link. The page stays as it is.
func (b *Browser) Close() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.link.Conn != nil {
		b.link.Conn.Close()
	}
}

// Connect returns a working link and what the window shows.
func (b *Browser) Connect(ctx context.Context) (_ Link, view jsbundle.WindowView, err error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.link.Conn != nil {
		view, err = b.link.Page.Window(ctx)
		// With two tabs, the other one is in use when this one says "elsewhere".
		lost := errors.Is(err, cdp.ErrClosed) || (err == nil && (!isWhatsApp(view.URL) || view.State == jsbundle.StateElsewhere))
		if !lost {
			return b.link, view, err
		}
		b.link.Conn.Close()
	}
	b.link, view, err = b.dial(ctx)
	return b.link, view, err
}

// dial prefers a tab that is ready to one that is not.
func (b *Browser) dial(ctx context.Context) (link Link, view jsbundle.WindowView, err error) {
	targets, err := cdp.Targets(ctx, b.Address)
	if err != nil {
		return link, view, err
	}
	err = failure.New(failure.NotRunning, "The browser at %s has no WhatsApp Web page. Open https://%s in it, or run `whatsapp-mcp launch`.", b.Address, webHost)
	for _, target := range targets {
		if (target.Type != "page" && target.Type != "webview") || !isWhatsApp(target.URL) {
			continue
		}
		if link.Conn != nil {
			link.Conn.Close()
		}
		if link.Conn, err = cdp.Dial(ctx, b.Address, target); err != nil {
			continue
		}
		link.Page = jsbundle.NewPage(link.Conn.Session, b.Scripts)
		if view, err = link.Page.Window(ctx); err == nil && view.State == jsbundle.StateReady {
			break
		}
	}
	return link, view, err
}

func isWhatsApp(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Hostname() == webHost
}
