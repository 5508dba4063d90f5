package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

func newArchiveRotateCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "rotate",
		Short: fmt.Sprintf("Gzip the days older than %d days", archive.PlainDays),
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, finish := withProgressBar(cmd.Context())
			rotated, err := a.openArchive().Days.Rotate(ctx)
			finish()
			if a.json {
				return errors.Join(err, printJSON(cmd.OutOrStdout(), map[string]int{"rotated": rotated}))
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Days compressed:", rotated)
			return err
		},
	}
}
