package main

import (
	"github.com/spf13/cobra"
	"log/slog"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newServeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Serve MCP over standard input and output (the default)",
		Args:  cobra.NoArgs,
		RunE:  a.serve,
	}
}

func (a *app) serve(cmd *cobra.Command, _ []string) error {
	// The server may have been started by another client, so trouble with opencode's files does not stop it.
	if unasked, err := a.unaskedInOpencode(); err != nil {
		slog.Warn("cannot tell whether opencode asks before acting tools", "error", err)
	} else if unasked != nil {
		slog.Warn("opencode would run these tools without asking: run `whatsapp-mcp setup`", "tools", strings.Join(unasked, ", "))
	}
	return tools.ServeMCP(cmd.Context(), a.catalogue(), ownVersion(), cmd.InOrStdin(), cmd.OutOrStdout())
}
