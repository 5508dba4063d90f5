package dashboard

import (
	"context"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// A warmUp brings the search index up to date at the start. The first build of
// a large one takes long enough for a blank tab to look like a fault.
type warmUp struct {
	// maxWait is how long a request waits before it shows the progress instead.
	maxWait time.Duration
	done    chan struct{}
	latest  atomic.Pointer[progress.Update]
}

func newWarmUp() *warmUp {
	w := &warmUp{maxWait: 2 * time.Second, done: make(chan struct{})}
	w.latest.Store(&progress.Update{Message: "Opening the search index"})
	return w
}

func (w *warmUp) run(ctx context.Context, library *lookup.Library) {
	defer close(w.done)
	listening := progress.Listen(ctx, func(update progress.Update) { w.latest.Store(&update) })
	if _, err := library.History(listening, lookup.Request{}); err != nil && ctx.Err() == nil {
		slog.Error("the dashboard cannot index the archive", "error", err)
	}
}

func (s *Server) afterWarmUp(show view) view {
	return func(r *http.Request, p *page) error {
		select {
		case <-s.warmUp.done:
			return show(r, p)
		case <-r.Context().Done():
			return r.Context().Err()
		case <-time.After(s.warmUp.maxWait):
			p.status, p.Reload = http.StatusServiceUnavailable, true
			return p.show("indexing", "Indexing the archive", s.warmUp.latest.Load())
		}
	}
}
