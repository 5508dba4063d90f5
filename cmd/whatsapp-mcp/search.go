package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newSearchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "search [WORDS...]",
		Short: "Search the archive, newest first",
		Long: "Search the archive, newest first. Case, accents, endings and the order of words do not matter;\n" +
			"double quotes make an exact phrase. With --type, --to or --sender it needs no words.",
		Example: `  whatsapp-mcp search reunion presupuesto --group latam --since yesterday
  whatsapp-mcp search '"modelo local"' --context 2
  whatsapp-mcp search --type document --sender marta`,
	}
	flags := archiveFlags(cmd, "group", "since", "until", "sender", "to", "type", "cursor")
	limit := cmd.Flags().IntP("limit", "n", 20, "most hits to show")
	around := cmd.Flags().IntP("context", "C", 0, "messages to show before and after each hit, up to 5")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		arguments := flags()
		tool := "archive_search"
		switch arguments["limit"] = *limit; {
		case len(args) > 0:
			arguments["query"], arguments["context"] = strings.Join(args, " "), *around
		case arguments["type"] == nil && arguments["to"] == nil && arguments["sender"] == nil || *around > 0:
			return usageError{errors.New("give the words to look for; only --type, --to and --sender work without them")}
		default:
			tool, arguments["latest"] = "archive_read", true
		}
		return showTool(a, cmd, tool, arguments, func(out io.Writer, result tools.ArchiveMessages) error {
			printHits(out, result.Page, *around > 0)
			return nil
		})
	}
	return cmd
}

func printHits(out io.Writer, page lookup.Page, withContext bool) {
	if page.Count == 0 {
		fmt.Fprintln(out, "No message matches.")
	}
	if page.Partial {
		fmt.Fprintln(out, "No message has these whole words. These have parts of them:")
	}
	bold := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == ""
	margin := ""
	if withContext {
		margin = "> "
	}
	for i, hit := range page.InPagingOrder() {
		if withContext && i > 0 {
			fmt.Fprintln(out, "--")
		}
		for _, near := range hit.Before {
			printArchived(out, "  ", page.Scope, near, printable.Text(near.Content()))
		}
		text := printable.Text(hit.Content())
		if bold {
			text = emphasise(text, page)
		}
		printArchived(out, margin, page.Scope, hit, text)
		for _, near := range hit.After {
			printArchived(out, "  ", page.Scope, near, printable.Text(near.Content()))
		}
	}
	printScope(out, page.Scope, page.NextCursor)
}

func emphasise(text string, page lookup.Page) string {
	var marked strings.Builder
	end := 0
	for _, match := range page.Highlights(text) {
		marked.WriteString(text[end:match.Start] + "\x1b[1m" + text[match.Start:match.End] + "\x1b[0m")
		end = match.End
	}
	return marked.String() + text[end:]
}
