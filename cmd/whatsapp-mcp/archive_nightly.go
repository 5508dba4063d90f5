package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/dm"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/backup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/daypage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func newArchiveNightlyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "nightly",
		Short: "Render missing and stale pages, rotate, and back up",
		Long: "Render every page that is missing or stale, rotate, and back up if WA_MCP_ARCHIVE_REMOTE is set.\n" +
			"With WA_MCP_DM_DIGEST, send yesterday's digest to your chat with yourself, once.\n" +
			"A step that fails does not stop the next; the exit status is then 1.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			source := a.openArchive()
			ctx, finish := withProgressBar(cmd.Context())
			removeErr := finishRemovals(ctx, source)
			pages, renderErr := daypage.RenderStale(ctx, source)
			rotated, rotateErr := source.Days.Rotate(ctx)
			var copied *backup.Report
			var backupErr error
			if remote := a.config.Archive.BackupRemote; remote != "" {
				var report backup.Report
				if report, backupErr = a.backUp(ctx, remote); backupErr == nil {
					copied = &report
				}
			}
			digestSent, digestErr := a.sendDigest(ctx)
			finish()
			err := errors.Join(removeErr, renderErr, rotateErr, backupErr, digestErr)
			out := cmd.OutOrStdout()
			if a.json {
				return errors.Join(err, printJSON(out, map[string]any{"rendered": len(pages), "rotated": rotated, "backup": copied, "digestSent": digestSent}))
			}
			fmt.Fprintf(out, "Pages written: %d\nDays compressed: %d\n", len(pages), rotated)
			if copied != nil {
				showBackup(out, *copied)
			} else if backupErr == nil {
				fmt.Fprintln(out, "No backup: WA_MCP_ARCHIVE_REMOTE is not set.")
			}
			if digestSent {
				fmt.Fprintln(out, "Yesterday's digest is in your chat with yourself.")
			}
			return err
		},
	}
}

func (a *app) sendDigest(ctx context.Context) (sent bool, _ error) {
	if !a.config.DM.Digest {
		return false, nil
	}
	if a.config.Access.ReadOnly {
		slog.Error("WA_MCP_READ_ONLY is set, so no digest is sent")
		return false, nil
	}
	writer := a.assistant(access.Policy{})
	digests := dm.Digests{StateDir: string(a.config.StateDir), Write: writer.Digest, OwnChatID: a.window().OwnChatID, Send: a.window().Send}
	return digests.SendOnce(ctx, archive.DayOf(writer.Now()).Add(-1))
}
