package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/backup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newArchiveBackupCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "backup [REMOTE]",
		Short: "Copy the archive to an rclone remote and check the copy",
		Long: "Copy the archive to an rclone remote or a folder, by default WA_MCP_ARCHIVE_REMOTE, and check the copy.\n" +
			"Nothing is ever deleted there. To restore: rclone copy REMOTE ARCHIVE_DIR",
		Example: "  whatsapp-mcp archive backup drive:whatsapp\n  whatsapp-mcp archive backup /mnt/usb/whatsapp",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			remote := a.config.Archive.BackupRemote
			if len(args) == 1 {
				remote = args[0]
			}
			if remote == "" {
				return usageError{errors.New("name a remote, as in 'archive backup drive:whatsapp', or set WA_MCP_ARCHIVE_REMOTE")}
			}
			ctx, finish := withProgressBar(cmd.Context())
			report, err := a.backUp(ctx, remote)
			finish()
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), report)
			}
			showBackup(cmd.OutOrStdout(), report)
			return nil
		},
	}
}

// backUp returns a report that names no hidden folder.
func (a *app) backUp(ctx context.Context, remote string) (backup.Report, error) {
	report, err := backup.Run(ctx, a.openArchive(), remote)
	hidden := a.redactor()
	for i, file := range report.SetAside {
		report.SetAside[i] = hidden.Text(file)
	}
	return report, err
}

func showBackup(out io.Writer, report backup.Report) {
	fmt.Fprintf(out, "Copied to %s and checked.\n", printable.Line(report.Remote))
	if report.Files > 0 {
		fmt.Fprintf(out, "Attached files: %d.\n", report.Files)
	}
	if len(report.SetAside) > 0 {
		fmt.Fprintf(out, "Warning: the backup had more than the archive in %d of its days, such as %s. Those files were kept in %s.\n",
			len(report.SetAside), printable.Line(report.SetAside[0]), printable.Line(report.AsideFolder))
	}
}
