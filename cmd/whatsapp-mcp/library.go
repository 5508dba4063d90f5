package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func init() {
	toolGroups = append(toolGroups, func(a *app) []tools.Tool { return tools.Archive(a.library()) })
}

// sharedLibrary keeps a process to one connection to the search index.
var sharedLibrary struct {
	once    sync.Once
	library *lookup.Library
}

// library is the archive under the chat permissions. Getting it touches no file.
func (a *app) library() *lookup.Library {
	sharedLibrary.once.Do(func() {
		sharedLibrary.library = lookup.Open(a.openArchive(), a.config.Access.Policy())
		a.onClose(sharedLibrary.library.Close)
	})
	return sharedLibrary.library
}

var archiveFlagUsage = map[string]string{
	"group":  "a group's name, or a part of it (default: all groups)",
	"since":  "the start: 2026-03-14, '2026-03-14 18:30', today or yesterday",
	"until":  "the end, included; same forms as --since",
	"sender": "a person's name or a part of it, a phone number, or me",
	"query":  "only links whose address or message holds these words",
	"cursor": "where to go on, as printed after the previous page",
}

// archiveFlags declares flags that are the arguments of an archive tool, and
// returns a function that collects their values.
func archiveFlags(cmd *cobra.Command, names ...string) func() map[string]any {
	values := map[string]*string{}
	for _, name := range names {
		values[name] = cmd.Flags().String(name, "", archiveFlagUsage[name])
	}
	return func() map[string]any {
		arguments := map[string]any{}
		for name, value := range values {
			if *value != "" {
				arguments[name] = *value
			}
		}
		return arguments
	}
}

// withGroup takes the group from a command's optional argument.
func withGroup(arguments map[string]any, args []string) (map[string]any, error) {
	if len(args) == 0 {
		return arguments, nil
	}
	if arguments["group"] != nil {
		return nil, usageError{fmt.Errorf("the group is given twice: %q and --group", args[0])}
	}
	arguments["group"] = args[0]
	return arguments, nil
}

// printScope ends a listing with what was looked at, its gaps and the way to the next page.
func printScope(out io.Writer, scope lookup.Scope, nextCursor string) {
	about := []string{cmp.Or(scope.Group, "All groups")}
	if scope.Sender != "" {
		about = append(about, "from "+scope.Sender)
	}
	if scope.Since != "" {
		about = append(about, "since "+scope.Since)
	}
	if scope.Until != "" {
		about = append(about, "until "+scope.Until)
	}
	covered := "The archive is empty: see 'whatsapp-mcp archive --help'."
	if coverage := scope.Coverage; coverage.FirstDay != "" {
		covered = fmt.Sprintf("The archive covers %s to %s.", coverage.FirstDay, coverage.LastDay)
	}
	fmt.Fprintf(out, "\n%s. %s\n", printable.Line(strings.Join(about, ", ")), covered)
	if earlier := scope.Coverage.EarlierGaps; earlier > 0 {
		fmt.Fprintf(out, "Earlier gaps: %d. 'whatsapp-mcp archive status' lists them.\n", earlier)
	}
	for _, gap := range scope.Coverage.Gaps {
		fmt.Fprintln(out, printable.Line(strings.TrimSuffix(fmt.Sprintf("Gap from %s to %s: %s", gap.From, gap.To, gap.Reason), ": ")))
	}
	if nextCursor != "" {
		fmt.Fprintf(out, "There is more: add --cursor %s\n", nextCursor)
	}
}

// printArchived prints one message. Further lines are indented, so that a text cannot pass for another entry.
func printArchived(out io.Writer, margin string, scope lookup.Scope, m lookup.Message, text string) {
	head := m.Date + " " + m.Time + "  "
	if scope.Group == "" {
		head += "[" + m.Group + "] "
	}
	if m.Author != nil {
		head += *m.Author + ": "
	}
	if label := m.Label(); label != "" {
		head += label + " "
	}
	line := printable.Line(head) + strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(margin)+4))
	fmt.Fprintln(out, margin+strings.TrimRight(line, " "))
}
