package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/backup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/daypage"
)

func newArchiveNightlyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "nightly",
		Short: "Render missing and stale pages, rotate, and back up",
		Long: "Render every page that is missing or stale, rotate, and back up if WA_MCP_ARCHIVE_REMOTE is set.\n" +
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
			finish()
			err := errors.Join(removeErr, renderErr, rotateErr, backupErr)
			out := cmd.OutOrStdout()
			if a.json {
				return errors.Join(err, printJSON(out, map[string]any{"rendered": len(pages), "rotated": rotated, "backup": copied}))
			}
			fmt.Fprintf(out, "Pages written: %d\nDays compressed: %d\n", len(pages), rotated)
			if copied != nil {
				showBackup(out, *copied)
			} else if backupErr == nil {
				fmt.Fprintln(out, "No backup: WA_MCP_ARCHIVE_REMOTE is not set.")
			}
			return err
		},
	}
}
