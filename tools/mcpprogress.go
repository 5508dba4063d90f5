package tools

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

const heartbeat = time.Second

// reportProgress sends the latest report at every heartbeat. A client gives up
// on a silent call, and every wait of ours has a deadline of its own.
func reportProgress(ctx context.Context, request mcp.CallToolRequest, latest *progress.Latest) (stop func()) {
	meta := request.Params.Meta
	if meta == nil || meta.ProgressToken == nil {
		return func() {}
	}
	var beating sync.WaitGroup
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
				map[string]any{"progressToken": meta.ProgressToken, "progress": beats, "message": describe(latest.Get())})
			if err != nil {
				slog.Warn("send progress", "error", err)
			}
		}
	})
	return func() {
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
