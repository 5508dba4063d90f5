package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/request"
)

const (
	// startWait is how long an earlier call gets to reach its handler. One that the server refuses never does.
	startWait = 2 * time.Second
	// cancelWait is how long after its answer a call's cancellation can still cross it.
	cancelWait = 5 * time.Second
	// idHeader carries a call's id from the hook, which knows it, to the handler, which does not.
	idHeader = "Request-Id"
)

// callOrder reads a copy of the requests as they arrive, because the server hands
// them to its workers in no order. A call that opens a chat starts only when the
// writing calls before it have ended, so messages go out as they were asked for.
type callOrder struct {
	catalogue *Catalogue
	// line is the part of a request that has been read so far.
	line []byte

	mutex  sync.Mutex
	calls  map[string]*orderedCall
	writes []*orderedCall
}

type orderedCall struct {
	request.Call
	earlier        []*orderedCall
	started, ended chan struct{}
}

// Write takes the input, in pieces of any size.
func (o *callOrder) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		if o.line = append(o.line, piece...); bytes.HasSuffix(piece, []byte("\n")) {
			o.note(o.line)
			o.line = nil
		}
	}
	return len(data), nil
}

func (o *callOrder) note(line []byte) {
	var message struct {
		ID     mcp.RequestId
		Method mcp.MCPMethod
		Params struct {
			Name      string
			RequestID mcp.RequestId
		}
	}
	if err := json.Unmarshal(line, &message); err != nil {
		slog.Debug("a request is left to the server to refuse", "error", err)
		return
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if call := o.calls[message.Params.RequestID.String()]; call != nil && message.Method == "notifications/cancelled" {
		call.Cancel()
	}
	position := o.catalogue.index(message.Params.Name)
	if message.Method != mcp.MethodToolsCall || position < 0 || o.catalogue.tools[position].Effect < Opens {
		return
	}
	call := &orderedCall{earlier: slices.Clone(o.writes), started: make(chan struct{}), ended: make(chan struct{})}
	call.Arrived = time.Now()
	o.calls[message.ID.String()] = call
	if o.catalogue.tools[position].Effect.Writes() {
		o.writes = append(o.writes, call)
	}
}

// tag is the hook that runs before each handler.
func (*callOrder) tag(_ context.Context, id any, call *mcp.CallToolRequest) {
	call.Header = http.Header{idHeader: {mcp.NewRequestId(id).String()}}
}

// awaitTurn returns when the call may run or is cancelled. Call end once it has its answer.
func (o *callOrder) awaitTurn(ctx context.Context, tagged mcp.CallToolRequest) (_ context.Context, end func()) {
	id := tagged.Header.Get(idHeader)
	o.mutex.Lock()
	call := o.calls[id]
	if call == nil || call.hasStarted() {
		o.mutex.Unlock()
		return ctx, func() {}
	}
	close(call.started)
	o.mutex.Unlock()
	for _, earlier := range call.earlier {
		select {
		case <-earlier.started:
			select {
			case <-earlier.ended:
			case <-ctx.Done():
			}
		case <-time.After(startWait):
			o.leaveQueue(earlier)
		}
	}
	call.earlier = nil
	return request.With(ctx, &call.Call), func() {
		close(call.ended)
		o.leaveQueue(call)
		time.AfterFunc(cancelWait, func() {
			o.mutex.Lock()
			defer o.mutex.Unlock()
			if o.calls[id] == call {
				delete(o.calls, id)
			}
		})
	}
}

// skip takes a call that will not run out of the queue.
func (o *callOrder) skip(tagged mcp.CallToolRequest) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	_, end := o.awaitTurn(ctx, tagged)
	end()
}

func (c *orderedCall) hasStarted() bool {
	select {
	case <-c.started:
		return true
	default:
		return false
	}
}

func (o *callOrder) leaveQueue(call *orderedCall) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.writes = slices.DeleteFunc(o.writes, func(other *orderedCall) bool { return other == call })
}
