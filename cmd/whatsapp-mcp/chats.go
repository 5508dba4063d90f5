package main

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newChatsCommand(a *app) *cobra.Command {
	var (
		limit                           int
		kind                            string
		unread, archived, theyWroteLast bool
	)
	command := &cobra.Command{
		Use:     "chats [QUERY]",
		Short:   "List chats, or search chats and contacts by name or number",
		Example: "  whatsapp-mcp chats --unread\n  whatsapp-mcp chats --kind direct --they-wrote-last\n  whatsapp-mcp chats mar",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 1:
				warnUnused(cmd, "a search", "limit", "unread", "archived", "kind", "they-wrote-last")
				return showTool(a, cmd, "search_contacts", map[string]any{"query": args[0]}, printChats)
			case unread:
				warnUnused(cmd, "--unread", "limit", "kind", "they-wrote-last")
				return showTool(a, cmd, "get_unread", map[string]any{"archived": archived}, printChats)
			}
			arguments := map[string]any{"limit": limit, "archived": archived, "kind": nullable.UnlessZero(kind), "theyWroteLast": theyWroteLast}
			return showTool(a, cmd, "list_chats", arguments, printChats)
		},
	}
	command.Flags().IntVarP(&limit, "limit", "n", 20, "how many chats")
	command.Flags().BoolVar(&unread, "unread", false, "every chat with unread messages")
	command.Flags().BoolVar(&archived, "archived", false, "the archived chats")
	command.Flags().StringVar(&kind, "kind", "", "only chats of one kind: direct, group or self")
	command.Flags().BoolVar(&theyWroteLast, "they-wrote-last", false, "only chats whose last message is not yours")
	return command
}

func warnUnused(cmd *cobra.Command, with string, flags ...string) {
	for _, flag := range flags {
		if cmd.Flags().Changed(flag) {
			fmt.Fprintf(cmd.ErrOrStderr(), "--%s has no effect with %s.\n", flag, with)
		}
	}
}

func printChats(out io.Writer, result tools.Chats) error {
	if result.Count == 0 {
		_, err := fmt.Fprintln(out, "No chats.")
		return err
	}
	rows := [][]string{{"NAME", "UNREAD", "TIME", "LAST MESSAGE"}}
	for _, chat := range result.Chats {
		name, unread := chat.Name, ""
		if chat.Ref != "" {
			name += " (--ref " + chat.Ref + ")"
		}
		if chat.Unread > 0 {
			unread = strconv.Itoa(chat.Unread)
		}
		rows = append(rows, []string{printable.Line(name), unread, printable.Line(nullable.Value(chat.Time)), clip(printable.Line(nullable.Value(chat.LastMessage)), previewColumns)})
	}
	return printColumns(out, rows)
}
