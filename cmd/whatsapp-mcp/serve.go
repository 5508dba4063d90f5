package main

import (
	"github.com/spf13/cobra"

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
	return tools.ServeMCP(cmd.Context(), a.catalogue(), version, cmd.InOrStdin(), cmd.OutOrStdout())
}
