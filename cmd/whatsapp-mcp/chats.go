package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func init() { commands = append(commands, newChatsCommand) }

func newChatsCommand(a *app) *cobra.Command {
	var (
		limit            int
		unread, archived bool
	)
	command := &cobra.Command{
		Use:     "chats [QUERY]",
		Short:   "List chats, or search chats and contacts by name",
		Example: "  whatsapp-mcp chats --unread\n  whatsapp-mcp chats mar",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 1:
				return showTool(a, cmd, "search_contacts", map[string]any{"query": args[0]}, printChats)
			case unread:
				return showTool(a, cmd, "get_unread", map[string]any{"archived": archived}, printChats)
			}
			return showTool(a, cmd, "list_chats", map[string]any{"limit": limit, "archived": archived}, printChats)
		},
	}
	command.Flags().IntVarP(&limit, "limit", "n", 20, "how many chats")
	command.Flags().BoolVar(&unread, "unread", false, "every chat with unread messages")
	command.Flags().BoolVar(&archived, "archived", false, "the archived chats")
	return command
}

const previewColumns = 50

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

func clip(text string, columns int) string {
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		if columns -= clusters.Width(); columns < 0 {
			start, _ := clusters.Positions()
			return text[:start] + "…"
		}
	}
	return text
}

// printColumns aligns by display width, which text/tabwriter gets wrong for emoji and CJK.
func printColumns(out io.Writer, rows [][]string) error {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		if _, err := fmt.Fprintln(out, strings.TrimRight(line.String(), " ")); err != nil {
			return err
		}
	}
	return nil
}
