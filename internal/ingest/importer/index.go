package importer

import (
	"context"
	"sync/atomic"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// indexer updates the search index on another processor while the import writes.
type indexer struct {
	slugs chan string
	done  chan error
	// awaited is set once the writing has ended. Until then the progress shown is the writing's.
	awaited atomic.Bool
}

func startIndexer(ctx context.Context, update func(ctx context.Context, slug string) error) *indexer {
	x := &indexer{slugs: make(chan string, 1), done: make(chan error)}
	quiet := progress.Listen(ctx, func(report progress.Update) {
		if x.awaited.Load() {
			progress.Report(ctx, report.Message, report.Done, report.Total)
		}
	})
	go func() {
		var err error
		for slug := range x.slugs {
			if err == nil && update != nil {
				err = update(quiet, slug)
			}
		}
		x.done <- err
	}()
	return x
}

// wrote never waits. An update that has not begun yet takes in this write too.
func (x *indexer) wrote(slug string) {
	select {
	case x.slugs <- slug:
	default:
	}
}

// finish returns once the index has all that was written.
func (x *indexer) finish() error {
	x.awaited.Store(true)
	close(x.slugs)
	return <-x.done
}
