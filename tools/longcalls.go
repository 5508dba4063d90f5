package tools

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

const (
	// answerWithin leaves a margin below the minute after which some clients give up.
	answerWithin = 50 * time.Second
	// keepAnswer is how long a finished call waits to be asked for again.
	keepAnswer = 5 * time.Minute
)

// longCalls lets work outlast its request, for clients that end a call after a minute.
// The caller is told to repeat the call, and the repeat waits for the same work.
type longCalls struct {
	// server ends all work when it is done.
	server  context.Context
	running sync.WaitGroup

	mutex     sync.Mutex
	unclaimed map[string]*longCall
}

type longCall struct {
	cancel   context.CancelFunc
	progress progress.Latest
	done     chan struct{}
	// reply and ended are set before done is closed.
	reply Reply
	ended time.Time
}

// callKey is the same for two calls whose arguments differ only in order and spacing.
func callKey(tool string, arguments any) (string, error) {
	key, err := json.Marshal([]any{tool, arguments})
	return string(key), err
}

// claim takes the work that an earlier request with this key left behind, if there is any.
func (l *longCalls) claim(key string) *longCall {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for other, call := range l.unclaimed {
		select {
		case <-call.done:
			if time.Since(call.ended) > keepAnswer {
				delete(l.unclaimed, other)
			}
		default:
		}
	}
	call := l.unclaimed[key]
	delete(l.unclaimed, key)
	return call
}

func (l *longCalls) start(ctx context.Context, work func(context.Context) Reply) *longCall {
	call := &longCall{done: make(chan struct{})}
	ctx, call.cancel = context.WithCancel(context.WithoutCancel(ctx))
	detach := context.AfterFunc(l.server, call.cancel)
	l.running.Go(func() {
		call.reply = work(progress.Listen(ctx, call.progress.Set))
		call.ended = time.Now()
		detach()
		call.cancel()
		close(call.done)
	})
	return call
}

// await returns the work's reply, or still_working once the time is up.
func (l *longCalls) await(ctx context.Context, key string, call *longCall) Reply {
	defer context.AfterFunc(ctx, call.cancel)()
	select {
	case <-call.done:
		return call.reply
	case <-time.After(answerWithin):
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.unclaimed[key] = call
	return failedReply(failure.New(failure.StillWorking,
		"This has not failed and is still going on (%s). Repeat the very same call to get its result: that will not do it twice.", describe(call.progress.Get())))
}
