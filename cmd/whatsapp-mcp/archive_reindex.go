package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newArchiveReindexCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "reindex",
		Short: "Build the search index again",
		Long: "Build the search index again from the archive's files. The index keeps itself current;\n" +
			"after a restore or an upgrade, this spares the first search the wait.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, finish := withProgressBar(cmd.Context())
			page, err := a.library().Reindex(ctx)
			finish()
			if err != nil {
				return err
			}
			messages := 0
			for _, group := range page.Groups {
				messages += group.Count
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), map[string]any{"ok": true, "groups": page.Count, "messages": messages})
			}
			fmt.Fprintf(cmd.OutOrStdout(), "Indexed. Groups: %d, messages: %d.\n", page.Count, messages)
			return nil
		},
	}
}
