// Package dashboard shows the archive in a browser: read-only, on loopback, to
// whoever holds the token. Its pages are plain HTML without any script.
package dashboard

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
)

const (
	maxHeaderBytes = 64 << 10
	readTimeout    = 30 * time.Second
	idleTimeout    = 2 * time.Minute
)

// Server is a dashboard that holds its port.
type Server struct {
	library  *lookup.Library
	listener net.Listener
	guard    guard
	warmUp   *warmUp
}

// Listen takes a port on 127.0.0.1, or a free one for port 0. stateDir keeps
// the key by which browsers are known again after a restart. Call Serve next.
func Listen(library *lookup.Library, port int, stateDir string) (*Server, error) {
	key, err := loadKey(stateDir)
	if err != nil {
		return nil, fmt.Errorf("the dashboard cannot keep its key; check WA_MCP_STATE_DIR: %w", err)
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("the dashboard cannot use port %d; choose another, or leave out --port: %w", port, err)
	}
	guard := newGuard(key, listener.Addr().(*net.TCPAddr).Port)
	if port != 0 {
		guard.maxAge = int(keyLifetime.Seconds())
	}
	return &Server{library: library, listener: listener, guard: guard, warmUp: newWarmUp()}, nil
}

// URL is the address that lets a browser in. It holds the token.
func (s *Server) URL() string {
	return "http://" + s.listener.Addr().String() + address("/", tokenParameter, s.guard.token)
}

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context) error {
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	background.Go(func() { s.warmUp.run(ctx, s.library) })

	server := &http.Server{
		Handler: s.guard.protect(s.routes()), BaseContext: func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes, ReadTimeout: readTimeout, IdleTimeout: idleTimeout, DisableGeneralOptionsHandler: true,
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(s.listener) }()
	select {
	case err := <-ended:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
		// Requests change nothing, so none is worth waiting for.
		err := server.Close()
		if stopped := <-ended; !errors.Is(stopped, http.ErrServerClosed) {
			return errors.Join(err, stopped)
		}
		return err
	}
}

func (s *Server) views() map[string]view {
	return map[string]view{
		"/{$}":                 s.afterWarmUp(s.overview),
		"/days/{day}":          s.afterWarmUp(s.digest),
		"/groups/{slug}":       s.afterWarmUp(s.group),
		"/groups/{slug}/{day}": s.afterWarmUp(s.day),
		"/search":              s.afterWarmUp(s.search),
		"/links":               s.afterWarmUp(s.links),
		"/health":              s.health,
		"/":                    func(*http.Request, *page) error { return errNoPage },
	}
}

// Routes lists the pattern of every page, in the syntax of http.ServeMux.
func Routes() []string { return append(slices.Sorted(maps.Keys(new(Server).views())), fileRoute) }

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc(fileRoute, s.file)
	for pattern, show := range s.views() {
		mux.Handle(pattern, s.handler(show))
	}
	return mux
}
