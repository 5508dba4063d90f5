// Package savedpage shows pages saved from WhatsApp in a throw-away Chromium,
// where the bundle can read them.
package savedpage

import (
	"context"
	"errors"
	"net"
	"slices"
	"strconv"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

const tabTimeout = 30 * time.Second

// Viewer is a browser without a network. It shows one page at a time.
type Viewer struct {
	browser *chromium.Headless
	tab     *cdp.Conn
}

// Start runs the configured browser or, with "", the one on PATH.
func Start(ctx context.Context, configured string) (*Viewer, error) {
	path, err := chromium.Find(configured)
	if err != nil {
		return nil, err
	}
	browser, err := chromium.StartHeadless(ctx, path, "--host-resolver-rules=MAP * ~NOTFOUND", "about:blank")
	if err != nil {
		return nil, err
	}
	tab, err := dialTab(ctx, net.JoinHostPort("127.0.0.1", strconv.Itoa(browser.Port)))
	if err != nil {
		return nil, errors.Join(err, browser.Close())
	}
	return &Viewer{browser: browser, tab: tab}, nil
}

func dialTab(ctx context.Context, address string) (tab *cdp.Conn, _ error) {
	var unlisted error
	err := wait.Until(ctx, tabTimeout, "the browser's tab", func() (_ bool, err error) {
		var targets []cdp.Target
		targets, unlisted = cdp.Targets(ctx, address)
		if at := slices.IndexFunc(targets, isBlankTab); at >= 0 {
			tab, err = cdp.Dial(ctx, address, targets[at])
		}
		return tab != nil, err
	})
	return tab, errors.Join(err, unlisted)
}

func isBlankTab(target cdp.Target) bool { return target.Type == "page" && target.URL == "about:blank" }

// Show replaces the page with html.
func (v *Viewer) Show(ctx context.Context, scripts *jsbundle.Scripts, html string) (*jsbundle.Page, error) {
	return jsbundle.LoadSaved(ctx, v.tab.Session, scripts, html)
}

// Session is the tab's.
func (v *Viewer) Session() cdp.Session { return v.tab.Session }

// Close ends the browser.
func (v *Viewer) Close() error {
	v.tab.Close()
	return v.browser.Close()
}
