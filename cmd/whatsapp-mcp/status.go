package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/verify"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// denyListWait keeps status quick. verify waits longer.
const denyListWait = 10 * time.Second

func newStatusCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Say whether WhatsApp is running and logged in",
		Long:  "Say whether WhatsApp is running and logged in, and which entries of WA_MCP_DENY_CHATS match no chat.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			result := struct {
				OK bool `json:"ok"`
				tools.Status
				DenyChats *verify.DenyList `json:"denyChats,omitempty"`
			}{OK: true, Status: a.window().Status(cmd.Context())}
			if entries := a.config.Access.DenyChats; len(entries) > 0 {
				ctx, cancel := context.WithTimeout(cmd.Context(), denyListWait)
				defer cancel()
				result.DenyChats = new(verify.CheckDenyList(ctx, entries, a.openArchive(), a.window()))
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), result)
			}
			answer := map[bool]string{true: "yes", false: "no"}
			text := fmt.Sprintf("Running:   %s\nLogged in: %s\n%s", answer[result.Running], answer[result.LoggedIn], result.Message)
			if result.DenyChats != nil {
				text += "\n" + result.DenyChats.String()
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), printable.Text(forPerson(text)))
			return err
		},
	}
}
