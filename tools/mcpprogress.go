package tools

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

const heartbeat = time.Second

// reportProgress sends the latest report at every heartbeat. A client gives up
// on a silent call, and every wait of ours has a deadline of its own.
func reportProgress(ctx context.Context, token mcp.ProgressToken) (_ context.Context, stop func()) {
	var (
		latest  atomic.Pointer[progress.Update]
		beating sync.WaitGroup
	)
	latest.Store(&progress.Update{Message: "Working"})
	done := make(chan struct{})
	beating.Go(func() {
		ticker := time.NewTicker(heartbeat)
		defer ticker.Stop()
		// The protocol wants a number that only rises, which the phases' own counts are not.
		for beats := 1; ; beats++ {
			select {
			case <-done:
				return
			case <-ticker.C:
			}
			err := server.ServerFromContext(ctx).SendNotificationToClient(ctx, string(mcp.MethodNotificationProgress),
				map[string]any{"progressToken": token, "progress": beats, "message": describe(*latest.Load())})
			if err != nil {
				slog.Warn("send progress", "error", err)
			}
		}
	})
	return progress.Listen(ctx, func(update progress.Update) { latest.Store(&update) }), func() {
		close(done)
		beating.Wait()
	}
}

func describe(update progress.Update) string {
	switch {
	case update.Total > 0:
		return fmt.Sprintf("%s: %d of %d", update.Message, update.Done, update.Total)
	case update.Done > 0:
		return fmt.Sprintf("%s: %d", update.Message, update.Done)
	}
	return update.Message
}
