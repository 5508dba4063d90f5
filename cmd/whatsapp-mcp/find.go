package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/finder"
)

type foundMessages struct {
	Messages   []finder.Hit
	NextCursor string
	Coverage   string
}

func newFindCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find [WORDS...]",
		Short: "Find messages in any chat, without marking it read",
		Long:  "Find messages among all that WhatsApp holds on this device, newest first. No chat is opened.",
		Example: `  whatsapp-mcp find address --chat Ana --since 2026-02-01
  whatsapp-mcp find --unread -n 100
  whatsapp-mcp find --type document --sender Marta --ids`,
	}
	flags := archiveFlags(cmd, "since", "until", "sender", "cursor")
	chat := cmd.Flags().String("chat", "", "a chat's name, number or id (default: all chats)")
	kind := cmd.Flags().String("type", "", "only one kind: "+strings.Join(finder.Types, ", "))
	unread := cmd.Flags().Bool("unread", false, "only unread messages")
	limit := cmd.Flags().IntP("limit", "n", 20, "most messages to show")
	ids := cmd.Flags().Bool("ids", false, "show each message's id")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		arguments := flags()
		arguments["query"], arguments["chat"], arguments["unread"], arguments["limit"] = strings.Join(args, " "), *chat, *unread, *limit
		if *kind != "" {
			arguments["type"] = *kind
		}
		return showTool(a, cmd, "find_messages", arguments, func(out io.Writer, result foundMessages) error { return printFound(out, result, *ids) })
	}
	return cmd
}

func printFound(out io.Writer, result foundMessages, ids bool) error {
	if len(result.Messages) == 0 && result.NextCursor == "" {
		fmt.Fprintln(out, "No message matches.")
	}
	heading := ""
	for _, hit := range result.Messages {
		if next := nullable.Value(hit.Date) + " · " + printable.Line(hit.Chat); next != heading {
			heading = next
			fmt.Fprintf(out, "— %s —\n", heading)
		}
		hit.Handle = hit.ID
		fmt.Fprintln(out, describeMessage(hit.Message, ids))
	}
	if result.NextCursor != "" {
		fmt.Fprintf(out, "Older messages may match. Go on with --cursor %s\n", result.NextCursor)
	}
	_, err := fmt.Fprintln(out, result.Coverage)
	return err
}
