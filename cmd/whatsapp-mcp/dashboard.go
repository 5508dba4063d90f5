package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/dashboard"
)

func newDashboardCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dashboard",
		Short: "Browse the archive in a browser",
		Long: "Serve the archive, read-only, to a browser on this computer.\n" +
			"The printed address holds a token that lets a browser in. It stays let in after a restart on the same port.",
		Args: cobra.NoArgs,
	}
	port := cmd.Flags().Int("port", 0, "the port on 127.0.0.1; a fixed one keeps bookmarks working (default: any free port)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *port < 0 || *port > math.MaxUint16 {
			return usageError{fmt.Errorf("--port: %d is not between 0 and %d", *port, math.MaxUint16)}
		}
		server, err := dashboard.Listen(a.library(), *port, string(a.config.StateDir))
		if err != nil {
			return err
		}
		if a.json {
			if err := printJSON(cmd.OutOrStdout(), map[string]string{"url": server.URL()}); err != nil {
				return err
			}
		} else {
			fmt.Fprintln(cmd.OutOrStdout(), server.URL())
			fmt.Fprintln(cmd.ErrOrStderr(), "Open this address in a browser, and keep it to yourself. Ctrl+C stops the dashboard.")
		}
		return server.Serve(cmd.Context())
	}
	return cmd
}
