package main

import (
	"context"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

// quietStart keeps the bar away from operations that end at once.
const quietStart = 500 * time.Millisecond

// withProgressBar draws the context's progress reports when standard error is
// a terminal. Call finish before printing anything else.
func withProgressBar(ctx context.Context) (_ context.Context, finish func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return ctx, func() {}
	}
	var (
		mutex sync.Mutex
		bar   *progressbar.ProgressBar
		total int64
	)
	finish = func() {
		mutex.Lock()
		defer mutex.Unlock()
		if bar != nil {
			logBarError(bar.Finish())
			bar = nil
		}
	}
	start := time.Now()
	return progress.Listen(ctx, func(update progress.Update) {
		if time.Since(start) < quietStart {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		if bar != nil && total != update.Total {
			logBarError(bar.Finish())
			bar = nil
		}
		if bar == nil {
			total = update.Total
			bar = newBar(total)
		}
		bar.Describe(printable.Line(update.Message))
		if total > 0 {
			update.Done = min(update.Done, total)
		}
		logBarError(bar.Set64(update.Done))
	}), finish
}

func newBar(total int64) *progressbar.ProgressBar {
	if total == 0 {
		total = -1 // This draws a spinner.
	}
	return progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond))
}

func logBarError(err error) {
	if err != nil {
		slog.Warn("draw the progress bar", "error", err)
	}
}
