package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/nullable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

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
			period, err := lookup.ParsePeriod(since, "", time.Now())
			if err != nil {
				return usageError{fmt.Errorf("--%w", err)}
			}
			if !period.Since.IsZero() {
				if !cmd.Flags().Changed("limit") {
					limit = whatsapp.MaxScan
				}
				arguments["beforeTs"], arguments["limit"] = period.Since.Unix()-1, limit
				// The tool's list begins with the last message before that time, which the text leaves out.
				if !a.json && 0 < limit && limit < whatsapp.MaxScan {
					arguments["limit"] = limit + 1
				}
			}
			return showTool(a, cmd, "read_messages", arguments, func(out io.Writer, result tools.Messages) error {
				if result.Warning != "" {
					fmt.Fprintln(cmd.ErrOrStderr(), result.Warning)
				}
				messages := slices.DeleteFunc(result.Messages, func(message whatsapp.Message) bool { return isBefore(message, period.Since) })
				return printMessages(out, messages[:min(limit, len(messages))], ids)
			})
		},
	}
	command.Flags().IntVarP(&limit, "limit", "n", 20, "how many of the newest messages; with --since, how many from the start, and by default all")
	command.Flags().StringVar(&since, "since", "", archiveFlagUsage["since"])
	command.Flags().BoolVar(&ids, "ids", false, "show each message's id")
	addRefFlag(command, &ref)
	return command
}

// isBefore compares a notice by its day, because a notice has no time.
func isBefore(message whatsapp.Message, since time.Time) bool {
	if message.TS != nil {
		return *message.TS < since.Unix()
	}
	return message.Date != nil && *message.Date < since.Format(time.DateOnly)
}

func printMessages(out io.Writer, messages []whatsapp.Message, ids bool) error {
	if len(messages) == 0 {
		fmt.Fprintln(out, "No messages.")
	}
	day := ""
	for _, message := range messages {
		if date := cmp.Or(nullable.Value(message.Date), day); date != day {
			day = date
			fmt.Fprintf(out, "— %s —\n", day)
		}
		if _, err := fmt.Fprintln(out, describeMessage(message, ids)); err != nil {
			return err
		}
	}
	return nil
}

// detailOf is the one fact that a person wants beside a message's type.
func detailOf(message whatsapp.Message) string {
	switch {
	case message.Duration > 0:
		return (time.Duration(message.Duration) * time.Second).String()
	case message.Location != nil:
		return fmt.Sprintf("%.6f,%.6f", message.Location.Latitude, message.Location.Longitude)
	case message.Poll != nil:
		options := make([]string, len(message.Poll.Options))
		for i, option := range message.Poll.Options {
			options[i] = fmt.Sprintf("%s: %d", option.Name, option.Votes)
		}
		return strings.Join(options, ", ")
	}
	return message.Filename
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
		parts = append(parts, "["+strings.TrimSpace(message.Type+" "+detailOf(message))+"]")
	}
	if quote := message.ReplyTo; quote != nil {
		parts = append(parts, "(to "+clip(nullable.Value(quote.Author)+": "+nullable.Value(quote.Text), previewColumns)+")")
	}
	line := printable.Line(strings.Join(parts, " "))
	// The indent keeps a line of someone's text from passing for another message.
	line += " " + strings.ReplaceAll(printable.Text(nullable.Value(message.Text)), "\n", "\n      │ ")
	return strings.TrimRight(line+" "+printable.Line(strings.Join(message.Reactions, "")), " ")
}
