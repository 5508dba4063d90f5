package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newStatusCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Say whether WhatsApp is running and logged in",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return showTool(a, cmd, "whatsapp_status", nil, func(out io.Writer, status tools.Status) error {
				answer := map[bool]string{true: "yes", false: "no"}
				_, err := fmt.Fprintf(out, "Running:   %s\nLogged in: %s\n%s\n", answer[status.Running], answer[status.LoggedIn], printable.Text(forPerson(status.Message)))
				return err
			})
		},
	}
}
