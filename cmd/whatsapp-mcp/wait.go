package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newWaitCommand(a *app) *cobra.Command {
	var (
		timeout    time.Duration
		after, ref string
		ids        bool
	)
	command := &cobra.Command{
		Use:   "wait [CHAT]",
		Short: "Wait for the next incoming message",
		Long: "Wait for the next incoming message in CHAT and print it or, without CHAT, list the chats that get one.\n" +
			"If nothing comes in time, the exit status is 1. With --json it is 0, and timedOut is true.",
		Example: "  whatsapp-mcp send Ana 'Ready?' && whatsapp-mcp wait Ana --timeout 10m",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && (after != "" || ref != "") {
				return usageError{errors.New("--after and --ref need a chat")}
			}
			if timeout <= 0 || timeout > time.Hour {
				return usageError{errors.New("--timeout must be between 1s and 1h")}
			}
			arguments := map[string]any{"timeoutSeconds": math.Ceil(timeout.Seconds())}
			errNothing := fmt.Errorf("nothing came within %s", timeout)
			if len(args) == 0 {
				return showTool(a, cmd, "wait_for_message", arguments, func(out io.Writer, result tools.Chats) error {
					if result.Count == 0 {
						return errNothing
					}
					return printChats(out, result)
				})
			}
			arguments["chat"], arguments["chatRef"], arguments["afterId"] = args[0], ref, after
			return showTool(a, cmd, "wait_for_message", arguments, func(out io.Writer, result tools.Messages) error {
				if result.Count == 0 {
					return errNothing
				}
				return printMessages(out, result.Messages, ids)
			})
		},
	}
	command.Flags().DurationVar(&timeout, "timeout", 5*time.Minute, "how long to wait, up to 1h")
	command.Flags().StringVar(&after, "after", "", "the id of a message: print what came after it, even if it has come already")
	command.Flags().BoolVar(&ids, "ids", false, "show each message's id")
	addRefFlag(command, &ref)
	return command
}
