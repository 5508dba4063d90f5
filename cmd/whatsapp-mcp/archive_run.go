package main

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/dm"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/attachments"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/tap"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func newArchiveRunCommand(a *app) *cobra.Command {
	var answers bool
	command := &cobra.Command{
		Use:   "run",
		Short: "Archive each group's messages as they arrive",
		Long: "Archive each group's messages as they arrive, until stopped. It opens no chat and marks nothing read.\n" +
			"On its first run and after every gap it also fills in the history that this device holds.\n" +
			"It waits for WhatsApp and comes back after a reload. It exits with status 1 when WhatsApp's page has changed.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// It runs for months on a small heap: memory matters more than the collector's time.
			debug.SetGCPercent(30)
			defer a.transcribeMeanwhile(cmd.Context())()
			listener := tap.Tap{Window: a.archiveWindow(), Archive: a.openArchive(), DirectChats: len(a.config.Archive.DirectChats) > 0, Met: a.noteMet}
			listener.Files = attachments.Options{Kinds: a.config.Archive.Media, MaxBytes: int64(a.config.Archive.MediaMaxMB) << 20}
			if answers && a.config.Access.ReadOnly {
				slog.Error("WA_MCP_READ_ONLY is set, so --assistant answers nobody; archiving goes on")
			} else if answers {
				return a.runWithAssistant(cmd.Context(), listener)
			}
			return listener.Run(cmd.Context())
		},
	}
	command.Flags().BoolVar(&answers, "assistant", false, "also answer direct messages from the people in WA_MCP_DM_ALLOW (default: your chat with yourself)")
	return command
}

func (a *app) runWithAssistant(ctx context.Context, listener tap.Tap) error {
	responder, err := dm.Open(dm.Options{
		StateDir: string(a.config.StateDir), Askers: a.config.DM.Askers, Trigger: a.config.DM.Trigger,
		Archive: listener.Archive, Send: a.window().Send, Now: time.Now,
		Answer: func(ctx context.Context, q dm.Question) (assistant.Answer, error) {
			return a.assistant(q.Groups, q.AskerIDs...).AnswerAfter(ctx, q.Last, q.Text)
		},
	})
	if err != nil {
		return err
	}
	a.onClose(responder.Close)
	ctx, cancel := context.WithCancel(ctx)
	var replying sync.WaitGroup
	defer replying.Wait()
	defer cancel()
	replying.Go(func() { responder.Run(ctx) })
	listener.DirectChats, listener.Heard = true, responder.Hear
	return listener.Run(ctx)
}

// archiveWindow is a client without the agent's chat permissions, since the
// archive has a list of its own. It can send nothing.
func (a *app) archiveWindow() *whatsapp.Client {
	settings := a.config
	settings.Access = config.Access{ReadOnly: true}
	return a.newClient(settings)
}
