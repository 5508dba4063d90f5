package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newSendCommand(a *app) *cobra.Command {
	var (
		file, replyTo, key, ref string
		clearDraft              bool
		mentions                []string
	)
	command := &cobra.Command{
		Use:   "send CHAT [TEXT]",
		Short: "Send a message or a file",
		Long:  "Send a message or, with --file, a file with TEXT as its caption. With - as TEXT, it is read from standard input.",
		Example: "  whatsapp-mcp send Ana 'On my way'\n  whatsapp-mcp send '+34 600 111 222' 'Is the flat still free?'\n" +
			"  whatsapp-mcp send 'Book club' '@Teo, your turn' --mention Teo\n  whatsapp-mcp send Ana --file ~/Documents/plan.pdf",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && file == "" {
				return usageError{errors.New("give a text or --file")}
			}
			text, err := textArgument(cmd, append(args, "")[1])
			if err != nil {
				return err
			}
			tool, arguments := "send_message", map[string]any{"chat": args[0], "chatRef": ref, "clearDraft": clearDraft, "replyTo": replyTo, "idempotencyKey": key, "mentions": mentions}
			if file == "" {
				arguments["text"] = text
			} else {
				tool, arguments["caption"] = "send_file", text
				if arguments["path"], err = filepath.Abs(file); err != nil {
					return err
				}
			}
			return showTool(a, cmd, tool, arguments, func(out io.Writer, sent tools.Sent) error {
				verb := "Sent"
				if sent.Duplicate {
					verb = "Already sent"
				}
				reportDeletedDraft(cmd, sent.PreviousDraft)
				_, err := fmt.Fprintf(out, "%s to %s (%s).\n", verb, printable.Line(args[0]), sent.Status)
				return err
			})
		},
	}
	command.Flags().StringVar(&file, "file", "", "a file to send, from a folder in WA_MCP_SEND_DIRS")
	command.Flags().StringVar(&replyTo, "reply-to", "", "the id of a message to quote, as read --ids shows it")
	command.Flags().StringArrayVar(&mentions, "mention", nil, "a member to notify, whose name or number stands in the text after an @; repeat it for several")
	command.Flags().StringVar(&key, "key", "", "an idempotency key: a repeat with it sends nothing")
	command.Flags().BoolVar(&clearDraft, "clear-draft", false, "delete the chat's draft first")
	addRefFlag(command, &ref)
	return command
}
