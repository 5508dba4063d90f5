package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func printJSON(out io.Writer, value any) error {
	line, err := printable.JSON(value)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s\n", line)
	return err
}

// showTool runs a tool for a person: its JSON with --json, else what show
// prints of its result.
func showTool[R any](a *app, cmd *cobra.Command, name string, arguments map[string]any, show func(io.Writer, R) error) error {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	ctx, finish := withProgressBar(cmd.Context())
	reply := a.catalogue().Call(ctx, name, encoded)
	finish()
	if a.json {
		return printReply(cmd.OutOrStdout(), reply)
	}
	if reply.Failure != nil {
		return describeFailure(reply.Failure)
	}
	result, ok := reply.Result.(R)
	if !ok {
		return fmt.Errorf("%s returned a %T", name, reply.Result)
	}
	return show(cmd.OutOrStdout(), result)
}

// describeFailure spells out the details that a failure's message refers to.
func describeFailure(failed *failure.Error) error {
	if len(failed.Detail) == 0 {
		return fmt.Errorf("%s: %w", failed.Key, failed)
	}
	detail, err := printable.JSON(failed.Detail)
	return errors.Join(fmt.Errorf("%s: %w\ndetail: %s", failed.Key, failed, detail), err)
}

func printReply(out io.Writer, reply tools.Reply) error {
	if _, err := fmt.Fprintf(out, "%s\n", reply.JSON); err != nil {
		return err
	}
	if reply.Failure != nil {
		return errReported
	}
	return nil
}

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
		total = -1 // A spinner.
	}
	return progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond))
}

func logBarError(err error) {
	if err != nil {
		slog.Warn("draw the progress bar", "error", err)
	}
}
