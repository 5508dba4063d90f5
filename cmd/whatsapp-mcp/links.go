package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newLinksCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "links [GROUP]",
		Short:   "List the links in the archive, newest first",
		Example: "  whatsapp-mcp links latam --since today\n  whatsapp-mcp links --sender marta --query github",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := archiveFlags(cmd, "group", "since", "until", "sender", "query", "cursor")
	limit := cmd.Flags().IntP("limit", "n", 50, "most links to show")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		arguments, err := withGroup(flags(), args)
		if err != nil {
			return err
		}
		arguments["limit"] = *limit
		return showTool(a, cmd, "archive_links", arguments, func(out io.Writer, result tools.ArchiveLinks) error {
			if result.Count == 0 {
				fmt.Fprintln(out, "No links.")
			}
			printLinks(out, "", result.Scope, result.Links)
			printScope(out, result.Scope, result.NextCursor)
			return nil
		})
	}
	return cmd
}
