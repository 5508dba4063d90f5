package standin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"
)

// proxy keeps one CDP port across launches of the browser, and can break what
// passes through it. The browser builds its ws URLs from the Host header, so
// they lead through the proxy as well.
type proxy struct {
	mu       sync.Mutex
	port     int
	listener net.Listener
	sockets  map[net.Conn]bool
	flowing  chan struct{} // This channel is closed except during a stall.
	stalled  bool
}

func newProxy() *proxy {
	p := &proxy{sockets: map[net.Conn]bool{}, flowing: make(chan struct{})}
	close(p.flowing)
	return p
}

func loopback(port int) string { return fmt.Sprint("127.0.0.1:", port) }

// open listens on the port that it had before, or else on a free one.
func (p *proxy) open(ctx context.Context, browserPort int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		listener, err := net.Listen("tcp", loopback(p.port))
		if err == nil {
			p.listener, p.port = listener, listener.Addr().(*net.TCPAddr).Port
			go p.accept(listener, browserPort)
			return nil
		}
		// While it was closed, the system may have lent the port to an outgoing connection.
		select {
		case <-ctx.Done():
			return fmt.Errorf("open the CDP port: %w", err)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// close makes the port refuse connections, as a closed app's does.
func (p *proxy) close() error {
	p.mu.Lock()
	var err error
	if p.listener != nil {
		err, p.listener = p.listener.Close(), nil
	}
	p.mu.Unlock()
	err = errors.Join(err, p.drop())
	p.stall(false)
	return err
}

func (p *proxy) accept(listener net.Listener, browserPort int) {
	for {
		client, err := listener.Accept()
		if err != nil {
			slog.Debug("the stand-in's CDP port closed", "cause", err)
			return
		}
		go func() { slog.Debug("a CDP connection ended", "cause", p.relay(client, browserPort)) }()
	}
}

func (p *proxy) relay(client net.Conn, browserPort int) error {
	browser, err := net.Dial("tcp", loopback(browserPort))
	if err != nil {
		return errors.Join(err, client.Close())
	}
	p.mu.Lock()
	p.sockets[client], p.sockets[browser] = true, true
	p.mu.Unlock()
	ended := make(chan error, 2)
	for from, to := range map[net.Conn]net.Conn{client: browser, browser: client} {
		go func() {
			_, err := io.Copy(stallingWriter{p, to}, from)
			ended <- err
		}()
	}
	return errors.Join(<-ended, p.hangUp(client), p.hangUp(browser))
}

func (p *proxy) hangUp(socket net.Conn) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.sockets[socket] {
		return nil
	}
	delete(p.sockets, socket)
	return socket.Close()
}

func (p *proxy) drop() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var failures []error
	for socket := range p.sockets {
		failures = append(failures, socket.Close())
	}
	clear(p.sockets)
	return errors.Join(failures...)
}

func (p *proxy) stall(stalled bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stalled == p.stalled {
		return
	}
	if p.stalled = stalled; stalled {
		p.flowing = make(chan struct{})
	} else {
		close(p.flowing)
	}
}

// stallingWriter holds writes back while the proxy is stalled.
type stallingWriter struct {
	proxy *proxy
	to    io.Writer
}

func (v stallingWriter) Write(data []byte) (int, error) {
	v.proxy.mu.Lock()
	flowing := v.proxy.flowing
	v.proxy.mu.Unlock()
	<-flowing
	return v.to.Write(data)
}
