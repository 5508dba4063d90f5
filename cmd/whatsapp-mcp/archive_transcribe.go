package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/transcriber"
)

func newArchiveTranscribeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "transcribe",
		Short: "Transcribe the kept voice notes that have no transcript",
		Long: "Send each kept voice note that has no transcript to WA_MCP_TRANSCRIBE_URL, newest first.\n" +
			"'archive run' does this by itself. The exit status is 1 if a note failed.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.config.Transcribe.URL == "" {
				return usageError{errors.New("set WA_MCP_TRANSCRIBE_URL first; docs/transcription.md says how to start a local endpoint")}
			}
			ctx, finish := withProgressBar(cmd.Context())
			report, err := a.transcriber().Round(ctx, math.MaxInt)
			finish()
			if err == nil && report.Failed > 0 {
				err = errReported
			}
			if a.json {
				return errors.Join(err, printJSON(cmd.OutOrStdout(), report))
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Transcribed: %d, failed: %d, skipped: %d.\n", report.Transcribed, report.Failed, report.Skipped)
			return err
		},
	}
}

func (a *app) transcriber() *transcriber.Transcriber {
	return transcriber.New(a.openArchive(), a.config.Transcribe, a.policy())
}

// transcribeMeanwhile transcribes the archive's voice notes until stop is called, if an endpoint is set.
func (a *app) transcribeMeanwhile(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var working sync.WaitGroup
	if a.config.Transcribe.URL != "" {
		working.Go(func() { a.transcriber().Run(ctx) })
	}
	return func() {
		cancel()
		working.Wait()
	}
}
