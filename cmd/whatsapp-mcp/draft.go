package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newDraftCommand(a *app) *cobra.Command {
	var (
		ref        string
		clearDraft bool
	)
	command := &cobra.Command{
		Use:   "draft CHAT [TEXT]",
		Short: "Show, write or delete a chat's draft (this marks it read)",
		Long:  "Show a chat's unsent text or, with TEXT, leave that in its box. Nothing is sent. With - as TEXT, it is read from standard input.",
		Example: "  whatsapp-mcp draft Ana\n  whatsapp-mcp draft Ana 'See you at 8?'\n" +
			"  whatsapp-mcp draft Ana --clear-draft",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			tool, arguments := "read_draft", map[string]any{"chat": args[0], "chatRef": ref}
			if len(args) == 2 {
				tool, arguments["clearDraft"] = "set_draft", clearDraft
				if arguments["text"], err = textArgument(cmd, args[1]); err != nil {
					return err
				}
			} else if clearDraft {
				tool = "clear_draft"
			}
			return showTool(a, cmd, tool, arguments, func(out io.Writer, result struct{ Chat, Draft, PreviousDraft string }) (err error) {
				reportDeletedDraft(cmd, result.PreviousDraft)
				switch {
				case len(args) == 2:
					_, err = fmt.Fprintf(out, "The draft is in %s.\n", printable.Line(result.Chat))
				case result.Draft != "":
					_, err = fmt.Fprintln(out, printable.Text(result.Draft))
				case result.PreviousDraft == "":
					fmt.Fprintln(cmd.ErrOrStderr(), "No draft.")
				}
				return err
			})
		},
	}
	command.Flags().BoolVar(&clearDraft, "clear-draft", false, "delete the draft that is there")
	addRefFlag(command, &ref)
	return command
}

func reportDeletedDraft(cmd *cobra.Command, draft string) {
	if draft != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "The draft that was deleted:", printable.Text(draft))
	}
}
