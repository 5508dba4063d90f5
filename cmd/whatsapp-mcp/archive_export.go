package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/export"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newArchiveExportCommand(a *app) *cobra.Command {
	var (
		request lookup.Request
		options export.Options
		path    string
		force   bool
	)
	command := &cobra.Command{
		Use:     "export CHAT",
		Short:   "Write one chat as HTML, Markdown, JSON or CSV",
		Example: "  whatsapp-mcp archive export Familia --out familia.html\n  whatsapp-mcp archive export Vecinos --since 2026-01-01 --format csv > vecinos.csv",
		Args:    cobra.ExactArgs(1),
	}
	flags := command.Flags()
	flags.StringVar(&options.Format, "format", "", strings.Join(export.Formats, ", ")+" (default: the ending of --out, or md)")
	flags.StringVarP(&path, "out", "o", "", "the file to write (default: standard output)")
	flags.StringVar(&request.Since, "since", "", archiveFlagUsage["since"])
	flags.StringVar(&request.Until, "until", "", archiveFlagUsage["until"])
	flags.BoolVar(&options.NoFiles, "no-files", false, "keep pictures, sound and documents out of an HTML file")
	flags.BoolVar(&force, "force", false, "replace the file if it exists")
	command.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Format, err = a.exportFormat(options.Format, path); err != nil {
			return usageError{err}
		}
		if existing, err := os.Lstat(path); err == nil && (!force || !existing.Mode().IsRegular()) {
			return fmt.Errorf("%s exists; choose another name, or replace a file with --force", path)
		}
		request.Group = args[0]
		chat, err := a.library().Chat(request)
		if err != nil {
			return errors.New(forPerson(err.Error()))
		}
		ctx, finish := withProgressBar(cmd.Context())
		var report export.Report
		err = writeWhole(cmd.OutOrStdout(), path, func(out io.Writer) (err error) {
			report, err = export.Write(ctx, out, chat, options)
			return err
		})
		finish()
		if err == nil && a.json && path != "" {
			return printJSON(cmd.OutOrStdout(), map[string]any{"ok": true, "chat": chat.Name, "path": path, "written": report, "gaps": len(chat.Gaps)})
		} else if err == nil {
			showExport(cmd.ErrOrStderr(), chat, report)
		}
		return err
	}
	return command
}

func (a *app) exportFormat(asked, path string) (string, error) {
	fallback := "md"
	if a.json && path == "" {
		fallback = "json"
	}
	format := strings.ToLower(cmp.Or(asked, strings.TrimPrefix(filepath.Ext(path), "."), fallback))
	if !slices.Contains(export.Formats, format) {
		return "", fmt.Errorf("there is no format %q; give --format with one of %s", format, strings.Join(export.Formats, ", "))
	}
	if format == "html" && path == "" && term.IsTerminal(int(os.Stdout.Fd())) {
		return "", errors.New("HTML is not for a terminal; give --out FILE")
	}
	return format, nil
}

// writeWhole gives a private file its name only once it is complete. Without a path it writes to stdout.
func writeWhole(stdout io.Writer, path string, write func(io.Writer) error) error {
	if path == "" {
		return write(stdout)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-")
	if err != nil {
		return err
	}
	if err = errors.Join(write(partial), partial.Sync(), partial.Close()); err == nil {
		err = os.Rename(partial.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(partial.Name()))
	}
	return nil
}

func showExport(out io.Writer, chat *lookup.Chat, report export.Report) {
	fmt.Fprintf(out, "Exported %s. Messages: %d, files: %d.\n", printable.Line(chat.Name), report.Messages, report.Files)
	if report.FilesLeftOut > 0 {
		fmt.Fprintf(out, "Files that are only named: %d. HTML holds those of up to %d MiB.\n", report.FilesLeftOut, export.MaxEmbedded>>20)
	}
	if report.Deleted > 0 {
		fmt.Fprintf(out, "Messages that their senders deleted: %d. WA_MCP_ARCHIVE_HIDE_DELETED=true leaves them out.\n", report.Deleted)
	}
	for _, gap := range chat.Gaps {
		fmt.Fprintf(out, "Messages may be missing from %s to %s.\n", gap.From.Format(minuteLayout), gap.To.Format(minuteLayout))
	}
}
