package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/daypage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newArchiveRenderCommand(a *app) *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:   "render [DAY [LAST_DAY]]",
		Short: "Write the readable page of a day, by default yesterday",
		Long:  "Write each group's readable page for a day or a range of days.\nA day is YYYY-MM-DD, today or yesterday.\nThe pages of hidden chats are written but not listed.",
		Example: "  whatsapp-mcp archive render\n  whatsapp-mcp archive render 2026-03-01 2026-03-31\n" +
			"  whatsapp-mcp archive render --all",
		Args: cobra.MaximumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := a.openArchive()
			first, last, err := daypage.ParseRange(args, source.Today())
			if all && len(args) > 0 {
				err = errors.New("give days or --all, not both")
			}
			if err != nil {
				return usageError{err}
			}
			none := fmt.Sprintf("No group has messages from %s to %s.", first, last)
			if all {
				first, last, none = "", archive.Day("9999-12-31"), "The archive is empty."
			}
			ctx, finish := withProgressBar(cmd.Context())
			pages, err := daypage.Render(ctx, source, first, last)
			finish()
			hidden := a.redactor()
			pages = slices.DeleteFunc(pages, func(page string) bool { return hidden.Hides(filepath.Base(filepath.Dir(page))) })
			if a.json {
				return errors.Join(err, printJSON(cmd.OutOrStdout(), map[string]any{"pages": pages}))
			}
			for _, page := range pages {
				fmt.Fprintln(cmd.OutOrStdout(), printable.Line(page))
			}
			if len(pages) == 0 && err == nil {
				fmt.Fprintln(cmd.OutOrStdout(), none)
			}
			return err
		},
	}
	command.Flags().BoolVar(&all, "all", false, "render every day")
	return command
}
