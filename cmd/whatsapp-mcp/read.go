package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func init() { commands = append(commands, newReadCommand) }

func newReadCommand(a *app) *cobra.Command {
	var (
		limit      int
		since, ref string
		ids        bool
	)
	command := &cobra.Command{
		Use:     "read CHAT",
		Short:   "Print a chat's messages (this marks it read)",
		Example: "  whatsapp-mcp read Ana -n 50\n  whatsapp-mcp read 'Book club' --since 2026-03-01",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			arguments := map[string]any{"chat": args[0], "chatRef": ref, "limit": limit}
			if since != "" {
				day, err := time.ParseInLocation(time.DateOnly, since, time.Local)
				if err != nil {
					return usageError{fmt.Errorf("--since takes a date such as 2026-03-01, not %q", since)}
				}
				arguments["beforeTs"] = day.Unix() - 1
				if !cmd.Flags().Changed("limit") {
					arguments["limit"] = whatsapp.MaxScan
				}
			}
			return showTool(a, cmd, "read_messages", arguments, func(out io.Writer, result tools.Messages) error {
				if result.Warning != "" {
					fmt.Fprintln(cmd.ErrOrStderr(), result.Warning)
				}
				return printMessages(out, result.Messages, since, ids)
			})
		},
	}
	command.Flags().IntVarP(&limit, "limit", "n", 20, "how many messages")
	command.Flags().StringVar(&since, "since", "", "read from this day on (YYYY-MM-DD)")
	command.Flags().BoolVar(&ids, "ids", false, "show each message's id")
	addRefFlag(command, &ref)
	return command
}

func addRefFlag(command *cobra.Command, ref *string) {
	command.Flags().StringVar(ref, "ref", "", "which of several chats with this name, as `chats` shows it")
}

func printMessages(out io.Writer, messages []whatsapp.Message, since string, ids bool) error {
	day := ""
	for _, message := range messages {
		date := cmp.Or(nullable.Value(message.Date), day)
		if date != "" && date < since {
			continue
		}
		if date != day {
			day = date
			fmt.Fprintf(out, "— %s —\n", day)
		}
		if _, err := fmt.Fprintln(out, describeMessage(message, ids)); err != nil {
			return err
		}
	}
	return nil
}

func describeMessage(message whatsapp.Message, withID bool) string {
	parts := []string{fmt.Sprintf("%5s", nullable.Value(message.Time))}
	if withID {
		parts = append(parts, message.Handle)
	}
	if nullable.Value(message.Direction) == "out" {
		parts = append(parts, "You:")
	} else if message.Author != nil {
		parts = append(parts, *message.Author+":")
	}
	if message.Type != "text" {
		parts = append(parts, "["+strings.TrimSpace(message.Type+" "+message.Filename)+"]")
	}
	if quote := message.ReplyTo; quote != nil {
		parts = append(parts, "(to "+clip(nullable.Value(quote.Author)+": "+nullable.Value(quote.Text), previewColumns)+")")
	}
	line := printable.Line(strings.Join(parts, " "))
	// The indent keeps a line of someone's text from passing for another message.
	line += " " + strings.ReplaceAll(printable.Text(nullable.Value(message.Text)), "\n", "\n      │ ")
	return strings.TrimRight(line+" "+printable.Line(strings.Join(message.Reactions, "")), " ")
}
