package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newTranscribeCommand(a *app) *cobra.Command {
	var ref string
	command := &cobra.Command{
		Use:   "transcribe CHAT MESSAGE_ID",
		Short: "Print the words of a voice note",
		Long:  "Print the words of a voice note, as the endpoint in WA_MCP_TRANSCRIBE_URL hears them. The note is not played.",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			arguments := map[string]any{"chat": args[0], "chatRef": ref, "messageId": args[1]}
			return showTool(a, cmd, "transcribe_audio", arguments, func(out io.Writer, result struct{ Text string }) error {
				_, err := fmt.Fprintln(out, cmp.Or(printable.Text(result.Text), "(no words were heard)"))
				return err
			})
		},
	}
	addRefFlag(command, &ref)
	return command
}
