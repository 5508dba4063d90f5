package standin

import (
	"context"
	"fmt"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// pageSocket carries events to one load of the page, in order. Enqueuing never blocks.
type pageSocket struct {
	mu      sync.Mutex
	queue   []event
	tickets map[int]chan struct{}
	issued  int
	wake    chan struct{}
	gone    chan struct{}
	cause   error // This is why the socket ended. It is set before gone is closed.
}

func newPageSocket() *pageSocket {
	return &pageSocket{tickets: map[int]chan struct{}{}, wake: make(chan struct{}, 1), gone: make(chan struct{})}
}

func (l *pageSocket) enqueue(e event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case <-l.gone:
		return
	case l.wake <- struct{}{}:
	default:
	}
	l.queue = append(l.queue, e)
}

// settle waits until the page shows all that was enqueued, or is gone.
func (l *pageSocket) settle(ctx context.Context) error {
	shown := make(chan struct{})
	l.mu.Lock()
	l.issued++
	ticket := l.issued
	l.tickets[ticket] = shown
	l.mu.Unlock()
	l.enqueue(event{Kind: "settle", Ticket: ticket})
	select {
	case <-shown:
	case <-l.gone:
	case <-ctx.Done():
		return fmt.Errorf("wait for the stand-in's page: %w", ctx.Err())
	}
	return nil
}

// serve runs until the page is gone.
func (l *pageSocket) serve(ctx context.Context, socket *websocket.Conn) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() { cancel(l.readTickets(ctx, socket)) }()
	cancel(l.writeEvents(ctx, socket))
	l.cause = context.Cause(ctx)
	close(l.gone)
}

func (l *pageSocket) writeEvents(ctx context.Context, socket *websocket.Conn) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-l.wake:
		}
		l.mu.Lock()
		batch := l.queue
		l.queue = nil
		l.mu.Unlock()
		if len(batch) == 0 {
			continue
		}
		if err := wsjson.Write(ctx, socket, batch); err != nil {
			return err
		}
	}
}

func (l *pageSocket) readTickets(ctx context.Context, socket *websocket.Conn) error {
	for {
		var ticket int
		if err := wsjson.Read(ctx, socket, &ticket); err != nil {
			return err
		}
		l.mu.Lock()
		if shown := l.tickets[ticket]; shown != nil {
			close(shown)
			delete(l.tickets, ticket)
		}
		l.mu.Unlock()
	}
}
