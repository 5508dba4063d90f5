package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/google/renameio/v2/maybe"
	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func newSnapshotCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "snapshot [FILE]",
		Short: "Save WhatsApp's page without its private content",
		Long: "Save the page as WhatsApp shows it now, for a bug report or a selector test. Structure, layout, times, dates\n" +
			"and unread counts are kept. Names, text, numbers, ids, pictures and the QR code are replaced or left out.\n" +
			"FILE is whatsapp-snapshot-<time>.html by default; - is standard output.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := time.Now().Format("whatsapp-snapshot-20060102-150405.html")
			if len(args) == 1 {
				path = args[0]
			}
			var html string
			err := a.window().Inspect(cmd.Context(), func(_ cdp.Session, page *jsbundle.Page) (err error) {
				html, err = page.Snapshot(cmd.Context())
				return err
			})
			if failed, ok := errors.AsType[*failure.Error](err); ok {
				return describeFailure(failed)
			}
			if err != nil {
				return err
			}
			if path == "-" {
				_, err = io.WriteString(cmd.OutOrStdout(), html)
				return err
			}
			if err := maybe.WriteFile(path, []byte(html), 0o600); err != nil {
				return fmt.Errorf("save %s: %w", path, err)
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), map[string]any{"ok": true, "path": path})
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "Saved", printable.Line(path))
			return err
		},
	}
}
