package cdp

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/coder/websocket"
)

const (
	// callTimeout bounds every call, whatever its context allows.
	callTimeout     = 20 * time.Second
	maxMessageBytes = 128 << 20
)

// ErrClosed means that the connection is lost. It fails every pending call.
var ErrClosed = errors.New("the CDP connection is closed")

// Page text can hold half of a surrogate pair.
var lenient = jsonv2.AllowInvalidUTF8(true)

// Conn is one WebSocket to a page. Its Session is that page's.
type Conn struct {
	Session

	socket *websocket.Conn
	done   chan struct{}

	mutex     sync.Mutex
	cause     error
	lastID    int64
	pending   map[int64]chan message
	listeners map[*listener]struct{}
}

type message struct {
	ID        int64          `json:"id,omitzero"`
	SessionID string         `json:"sessionId,omitzero"`
	Method    string         `json:"method,omitzero"`
	Params    jsonv2.Value   `json:"params,omitzero"`
	Result    jsonv2.Value   `json:"result,omitzero"`
	Error     *ProtocolError `json:"error,omitzero"`
}

// ProtocolError is the browser's refusal of a call.
type ProtocolError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *ProtocolError) Error() string { return e.Message }

type listener struct {
	sessionID, method string
	receive           func(jsonv2.Value) error
}

// Dial connects to a target of the browser at address.
func Dial(ctx context.Context, address string, target Target) (*Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	// The URL is built here: the one that the endpoint offers could name any host.
	location := "ws://" + address + "/devtools/page/" + url.PathEscape(target.ID)
	socket, _, err := websocket.Dial(ctx, location, &websocket.DialOptions{HTTPClient: direct}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrClosed, err)
	}
	socket.SetReadLimit(maxMessageBytes)
	conn := &Conn{socket: socket, done: make(chan struct{}), pending: map[int64]chan message{}, listeners: map[*listener]struct{}{}}
	conn.Session = Session{conn: conn}
	go func() { conn.fail(conn.read()) }()
	return conn, nil
}

func (c *Conn) read() error {
	for {
		_, data, err := c.socket.Read(context.Background())
		if err != nil {
			return err
		}
		var received message
		if err := jsonv2.Unmarshal(data, &received, lenient); err != nil {
			return err
		}
		if err := c.deliver(received); err != nil {
			return fmt.Errorf("%s: %w", received.Method, err)
		}
	}
}

func (c *Conn) deliver(received message) error {
	c.mutex.Lock()
	reply := c.pending[received.ID]
	delete(c.pending, received.ID)
	var interested []*listener
	for l := range c.listeners {
		if l.method == received.Method && l.sessionID == received.SessionID {
			interested = append(interested, l)
		}
	}
	c.mutex.Unlock()
	if reply != nil {
		reply <- received
	}
	for _, l := range interested {
		if err := l.receive(received.Params); err != nil {
			return err
		}
	}
	return nil
}

func (c *Conn) fail(cause error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.cause != nil {
		return
	}
	if err := c.socket.CloseNow(); err != nil && !errors.Is(err, net.ErrClosed) {
		cause = errors.Join(cause, err)
	}
	c.cause = fmt.Errorf("%w: %w", ErrClosed, cause)
	close(c.done)
}

// Close drops the connection. The page stays as it is.
func (c *Conn) Close() { c.fail(net.ErrClosed) }

// Done is closed when the connection is lost.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Err says why the connection was lost, or is nil.
func (c *Conn) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.cause
}

func (c *Conn) roundTrip(ctx context.Context, request message) (message, error) {
	if err := ctx.Err(); err != nil {
		return message{}, err
	}
	reply := make(chan message, 1)
	c.mutex.Lock()
	c.lastID++
	request.ID = c.lastID
	c.pending[request.ID] = reply
	c.mutex.Unlock()
	defer func() {
		c.mutex.Lock()
		delete(c.pending, request.ID)
		c.mutex.Unlock()
	}()

	data, err := jsonv2.Marshal(request, lenient)
	if err != nil {
		return message{}, err
	}
	// A cancelled write would close the socket under the other callers.
	deadline, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	if err := c.socket.Write(deadline, websocket.MessageText, data); err != nil {
		c.fail(err)
	}
	select {
	case received := <-reply:
		return received, nil
	case <-ctx.Done():
		return message{}, ctx.Err()
	case <-deadline.Done():
		// Later calls would queue behind this one, and input among them would land at an unknown time.
		c.fail(fmt.Errorf("no answer to %s in %s", request.Method, callTimeout))
	case <-c.done:
	}
	return message{}, c.Err()
}
