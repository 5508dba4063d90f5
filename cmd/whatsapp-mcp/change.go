package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// messageCommand completes a command whose first arguments are a chat and a message's id. run gets those as a tool's arguments.
func messageCommand(command *cobra.Command, run func(cmd *cobra.Command, arguments map[string]any, rest []string) error) *cobra.Command {
	var ref string
	command.Long = command.Short + ". ID is as `read --ids` shows it."
	command.RunE = func(cmd *cobra.Command, args []string) error {
		return run(cmd, map[string]any{"chat": args[0], "chatRef": ref, "messageId": args[1]}, args[2:])
	}
	addRefFlag(command, &ref)
	return command
}

func showChange(done string) func(io.Writer, whatsapp.Change) error {
	return func(out io.Writer, change whatsapp.Change) error {
		line := done
		if !change.Changed {
			line = "Nothing to change."
		} else if change.PreviousText != "" {
			line += " It said: " + printable.Text(change.PreviousText)
		}
		if change.Pending {
			line = "The server has not taken the edit yet. " + line
		}
		_, err := fmt.Fprintln(out, line)
		return err
	}
}

func newEditCommand(a *app) *cobra.Command {
	return messageCommand(&cobra.Command{
		Use: "edit CHAT ID TEXT", Short: "Correct one of your messages, within 15 minutes", Args: cobra.ExactArgs(3),
		Example: "  whatsapp-mcp edit Ana 3EB0C431 'See you at five'",
	}, func(cmd *cobra.Command, arguments map[string]any, rest []string) (err error) {
		if arguments["text"], err = textArgument(cmd, rest[0]); err != nil {
			return err
		}
		return showTool(a, cmd, "edit_message", arguments, showChange("Edited."))
	})
}

func newDeleteCommand(a *app) *cobra.Command {
	return messageCommand(&cobra.Command{
		Use: "delete CHAT ID", Short: "Delete one of your messages for everyone, within 60 hours", Args: cobra.ExactArgs(2),
		Example: "  whatsapp-mcp delete Ana 3EB0C431",
	}, func(cmd *cobra.Command, arguments map[string]any, _ []string) error {
		return showTool(a, cmd, "delete_message", arguments, showChange("Deleted for everyone."))
	})
}

func newForwardCommand(a *app) *cobra.Command {
	var key string
	command := messageCommand(&cobra.Command{
		Use: "forward CHAT ID TO", Short: "Pass a message on to another chat", Args: cobra.ExactArgs(3),
		Example: "  whatsapp-mcp forward Ana 3EB0C431 Familia",
	}, func(cmd *cobra.Command, arguments map[string]any, rest []string) error {
		arguments["to"], arguments["idempotencyKey"] = rest[0], key
		return showTool(a, cmd, "forward_message", arguments, func(out io.Writer, sent tools.Sent) error {
			verb := "Forwarded"
			if sent.Duplicate {
				verb = "Already forwarded"
			}
			_, err := fmt.Fprintf(out, "%s to %s (%s).\n", verb, printable.Line(rest[0]), sent.Status)
			return err
		})
	})
	command.Flags().StringVar(&key, "key", "", "an idempotency key: a repeat with it sends nothing")
	return command
}

func newReactCommand(a *app) *cobra.Command {
	var remove bool
	command := messageCommand(&cobra.Command{
		Use: "react CHAT ID [EMOJI]", Short: "Put an emoji on a message, or take yours back", Args: cobra.RangeArgs(2, 3),
		Example: "  whatsapp-mcp react Ana 3EB0C431 👍\n  whatsapp-mcp react Ana 3EB0C431 --remove",
	}, func(cmd *cobra.Command, arguments map[string]any, rest []string) error {
		if remove == (len(rest) == 1) {
			return usageError{errors.New("give an emoji or --remove")}
		}
		emoji, done := append(rest, "")[0], "Reacted."
		if arguments["emoji"] = emoji; emoji == "" {
			done = "Taken back."
		}
		return showTool(a, cmd, "react_to_message", arguments, showChange(done))
	})
	command.Flags().BoolVar(&remove, "remove", false, "take your reaction back")
	return command
}
