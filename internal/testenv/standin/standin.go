// Package standin runs a hostile imitation of WhatsApp Web in a headless
// Chromium, under WhatsApp's own host names, and records what really happens in
// it. It shares nothing with js/. docs/dev/standin.md is its manual.
package standin

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/chromium"
)

// pageTimeout bounds every wait for the page or the browser.
const pageTimeout = 90 * time.Second

var errQuit = errors.New("the stand-in's browser is closed: relaunch it")

// Standin is a running stand-in. Its methods are safe for concurrent use, and
// those that change something return once the page shows the change.
type Standin struct {
	world   atomic.Pointer[world]
	server  *httptest.Server
	control *httptest.Server
	proxy   *proxy
	uploads string

	mu      sync.Mutex // held while the browser starts, ends or reloads
	browser *browser   // nil after Quit
}

// Start serves the scenario, and returns when a new browser shows it. The
// context bounds only the start. WA_MCP_BROWSER chooses the browser.
func Start(ctx context.Context, scenario Scenario) (*Standin, error) {
	scripts, err := pageScripts()
	if err != nil {
		return nil, err
	}
	w, err := newWorld(scenario, time.Now())
	if err != nil {
		return nil, fmt.Errorf("scenario: %w", err)
	}
	s := &Standin{proxy: newProxy()}
	if s.uploads, err = os.MkdirTemp("", "whatsapp-mcp-standin-"); err != nil {
		return nil, err
	}
	s.world.Store(w)
	s.server = httptest.NewUnstartedServer(s.site(scripts))
	// Chromium drops its first handshake with a self-signed certificate.
	s.server.Config.ErrorLog = slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug)
	s.server.StartTLS()
	s.control = httptest.NewServer(s.endpoint())
	if err = s.Relaunch(ctx); err == nil {
		err = s.openFirstChat(ctx, scenario.OpenChat)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Port is the CDP port on 127.0.0.1. It stays the same across a Relaunch.
func (s *Standin) Port() int {
	s.proxy.mu.Lock()
	defer s.proxy.mu.Unlock()
	return s.proxy.port
}

// Address is the CDP endpoint as host:port.
func (s *Standin) Address() string { return loopback(s.Port()) }

// ControlURL is where POST /<control> runs Control.
func (s *Standin) ControlURL() string { return s.control.URL }

// Close ends the browser and the servers.
func (s *Standin) Close() error {
	s.control.CloseClientConnections()
	s.control.Close()
	err := s.Quit()
	s.server.Close()
	return errors.Join(err, os.RemoveAll(s.uploads))
}

// Reset shows a new world in the same browser, with an empty Truth. It ends a
// stall, shows a hidden window, and relaunches a browser that was quit.
func (s *Standin) Reset(ctx context.Context, scenario Scenario) error {
	w, err := newWorld(scenario, time.Now())
	if err != nil {
		return fmt.Errorf("scenario: %w", err)
	}
	s.Stall(false)
	s.world.Store(w)
	if err = s.Show(ctx); errors.Is(err, errQuit) {
		err = s.Relaunch(ctx)
	} else if err == nil {
		err = s.Reload(ctx)
	}
	if err != nil {
		return err
	}
	return s.openFirstChat(ctx, scenario.OpenChat)
}

// openFirstChat records no action, because the scenario starts with that chat open.
func (s *Standin) openFirstChat(ctx context.Context, ref string) error {
	if ref == "" {
		return nil
	}
	err := s.UserOpen(ctx, ref)
	return s.locked(func(w *world) error {
		w.actions = nil
		return err
	})
}

// Reload reloads the page. Messages and drafts stay; no chat is open afterwards.
func (s *Standin) Reload(ctx context.Context) error {
	return s.withBrowser(ctx, func(ctx context.Context, b *browser) error {
		return s.awaitNewPage(ctx, func() error { return b.reload(ctx) })
	})
}

// Quit kills the browser. The CDP port refuses connections until Relaunch.
func (s *Standin) Quit() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.quit()
}

func (s *Standin) quit() error {
	err := s.proxy.close()
	if s.browser != nil {
		err, s.browser = errors.Join(err, s.browser.close()), nil
	}
	return errors.Join(err, s.locked(func(w *world) error {
		w.page, w.openChat = nil, ""
		return nil
	}))
}

// Relaunch kills the browser, if it runs, and starts another on the same world and port.
func (s *Standin) Relaunch(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	path, err := chromium.Find(os.Getenv("WA_MCP_BROWSER"))
	if err := errors.Join(err, s.quit()); err != nil {
		return err
	}
	return s.awaitNewPage(ctx, func() (err error) {
		if s.browser, err = launch(ctx, path, s.server.Listener.Addr().String()); err != nil {
			return err
		}
		return s.proxy.open(ctx, s.browser.process.Port)
	})
}

// Hide minimises the window: the page is hidden and gets no animation frames.
func (s *Standin) Hide(ctx context.Context) error {
	return s.withBrowser(ctx, func(ctx context.Context, b *browser) error { return b.setHidden(ctx, true) })
}

// Show restores the window.
func (s *Standin) Show(ctx context.Context) error {
	return s.withBrowser(ctx, func(ctx context.Context, b *browser) error { return b.setHidden(ctx, false) })
}

func (s *Standin) withBrowser(ctx context.Context, use func(context.Context, *browser) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.browser == nil {
		return errQuit
	}
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	return use(ctx, s.browser)
}

func (s *Standin) awaitNewPage(ctx context.Context, load func() error) error {
	w := s.world.Load()
	w.mu.Lock()
	loaded := w.pageLoaded
	w.mu.Unlock()
	if err := load(); err != nil {
		return err
	}
	select {
	case <-loaded:
		return s.settle(ctx)
	case <-ctx.Done():
		return fmt.Errorf("wait for the stand-in's page to load: %w", ctx.Err())
	}
}
