package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/redact"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/importer"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newArchiveImportCommand(a *app) *cobra.Command {
	var (
		options       importer.Options
		order         string
		direct, group bool
	)
	command := &cobra.Command{
		Use:   "import FILE",
		Short: `Add a file from "Export chat" (.txt or .zip) to the archive`,
		Long: `Add a file from "Export chat" on Android, iPhone or WhatsApp Web to the archive: a .txt, a .zip,` +
			"\nor the folder that it unpacks to. The files of a zip or a folder are kept with their messages." +
			"\nIts times are read in WA_MCP_ARCHIVE_TZ. What the archive already has is not added again.",
		Example: `  whatsapp-mcp archive import "WhatsApp Chat with Club.zip"` + "\n" +
			`  whatsapp-mcp archive import chat.txt --chat "Club" --date-order dmy`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if options.Order, err = chatexport.ParseDateOrder(order); err != nil {
				return usageError{fmt.Errorf("--date-order: %w", err)}
			}
			if options.Chat != "" && options.Into != "" {
				return usageError{errors.New("give --chat or --into, not both")}
			}
			switch {
			case direct && group:
				return usageError{errors.New("give --direct or --group, not both")}
			case direct:
				options.Kind = archive.KindDirect
			case group:
				options.Kind = archive.KindGroup
			}
			into := a.openArchive()
			index := search.New(into)
			a.onClose(index.Close)
			options.Policy = a.policy()
			options.Index = func(ctx context.Context, slug string) error {
				return index.Use(ctx, []string{slug}, func(*search.View) error { return nil })
			}
			source, err := chatexport.Open(args[0])
			if err != nil {
				return fmt.Errorf("import %s: %w", args[0], err)
			}
			a.onClose(source.Close)
			ctx, finish := withProgressBar(cmd.Context())
			report, err := importer.Import(ctx, into, source, options)
			finish()
			if err != nil {
				return fmt.Errorf("import %s: %w", args[0], err)
			}
			if a.redactor().Hides(report.Slug) {
				report.Group, report.Slug = redact.Mark, redact.Mark
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), report)
			}
			showImport(cmd.OutOrStdout(), cmd.ErrOrStderr(), report, direct || group)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Chat, "chat", "", "the chat's `NAME` (default: from the file's name)")
	flags.StringVar(&options.Into, "into", "", "the `FOLDER` of an archived group to add to")
	flags.StringVar(&order, "date-order", "", "dmy, mdy or ymd, when the file cannot settle the `ORDER`")
	flags.StringVar(&options.Me, "me", "", "your own `NAME` in the export, which sets fromMe")
	flags.BoolVar(&direct, "direct", false, "it is a chat with one person, which only you may ask about by DM")
	flags.BoolVar(&group, "group", false, "it is a group, which WA_MCP_DM_ALLOW=NUMBER=* includes")
	return command
}

// kindNotes explain the kinds of chat that WA_MCP_DM_ALLOW=NUMBER=* leaves out.
var kindNotes = map[archive.Kind]string{
	archive.KindDirect:  "This is taken for a direct chat, so only you can ask about it by DM.",
	archive.KindUnknown: "Nothing shows that this is a group, so WA_MCP_DM_ALLOW=NUMBER=* leaves it out, and the tap does not add to it.",
}

func showImport(out, warnings io.Writer, report importer.Report, kindGiven bool) {
	for _, warning := range report.Warnings {
		fmt.Fprintln(warnings, "warning:", printable.Line(warning))
	}
	if report.Kind != archive.KindGroup && !kindGiven {
		fmt.Fprintf(warnings, "note: %s If it is a group, import it again with --group --into %s.\n", kindNotes[report.Kind], printable.Line(report.Slug))
	}
	fmt.Fprintf(out, "%s (%s): entries %d, notices %d, from %s to %s, dates read as %s\n", printable.Line(report.Group), printable.Line(report.Slug),
		report.Entries, report.Notices, report.Earliest.Format(minuteLayout), report.Latest.Format(minuteLayout), report.DateOrder)
	fmt.Fprintf(out, "added %d, updated %d, already archived %d\n", report.Added, report.Revised, report.Unchanged)
	if report.Withdrawn > 0 {
		fmt.Fprintf(out, "withdrew %d that an earlier import had misread\n", report.Withdrawn)
	}
	if files := report.Files; files.Kept+files.Missing+files.TooLarge > 0 {
		fmt.Fprintf(out, "files: kept %d, missing %d, too large %d, left out by WhatsApp %d\n", files.Kept, files.Missing, files.TooLarge, files.Omitted)
	}
}
