package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/savedpage"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func newExtractCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "extract FILE.html",
		Short: "Print what the selectors see in a saved page",
		Long: "Load a page saved from WhatsApp Web in a throw-away headless Chromium, with the page's scripts and the\n" +
			"network off, and print its state, open chat, draft, chats and messages as JSON.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			html, err := savedpage.ReadFile(args[0])
			if err != nil {
				return err
			}
			scripts := jsbundle.NewScripts(string(a.config.BundleDir))
			if scripts.Problem() != nil {
				return errReported // The log has file and line.
			}
			viewer, err := savedpage.Start(cmd.Context(), a.config.Browser)
			if err != nil {
				return err
			}
			a.onClose(viewer.Close)
			page, err := viewer.Show(cmd.Context(), scripts, html)
			if err != nil {
				return err
			}
			extracted, err := page.Extract(cmd.Context())
			if jsbundle.TagOf(err) == jsbundle.Outdated {
				return fmt.Errorf("%s: %w; docs/dev/selectors.md describes the repair", failure.SelectorsOutdated, err)
			}
			if err != nil {
				return err
			}
			return printJSON(cmd.OutOrStdout(), extracted)
		},
	}
}
