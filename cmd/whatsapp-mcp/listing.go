package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// printScope ends a listing with what was looked at, its gaps and the way to the next page.
func printScope(out io.Writer, scope lookup.Scope, nextCursor string) {
	about := []string{cmp.Or(scope.Group, "All groups")}
	if scope.Sender != "" {
		about = append(about, "from "+scope.Sender)
	}
	if scope.To != "" {
		about = append(about, "to "+scope.To)
	}
	if scope.Since != "" {
		about = append(about, "since "+scope.Since)
	}
	if scope.Until != "" {
		about = append(about, "until "+scope.Until)
	}
	covered := lookup.HowToFill
	if coverage := scope.Coverage; coverage.FirstDay != "" {
		covered = fmt.Sprintf("The archive covers %s to %s.", coverage.FirstDay, coverage.LastDay)
	}
	fmt.Fprintf(out, "\n%s. %s\n", printable.Line(strings.Join(about, ", ")), covered)
	if scope.UntypedFiles {
		fmt.Fprintln(out, "Attachments of unknown kind are left out: --type unknown lists them.")
	}
	if earlier := scope.Coverage.EarlierGaps; earlier > 0 {
		fmt.Fprintf(out, "Earlier gaps: %d. 'whatsapp-mcp archive status' lists them.\n", earlier)
	}
	for _, gap := range scope.Coverage.Gaps {
		groups := cmp.Or(strings.Join(gap.Groups, ", "), scope.Group, "all groups")
		fmt.Fprintln(out, printable.Line(strings.TrimSuffix(fmt.Sprintf("Gap in %s from %s to %s: %s", groups, gap.From, gap.To, gap.Reason), ": ")))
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
	if m.File != nil {
		fmt.Fprintln(out, margin+"    File: "+printable.Line(cmp.Or(m.Path, string(m.File.State))))
	}
}

func printLinks(out io.Writer, margin string, scope lookup.Scope, links []lookup.Link) {
	for _, link := range links {
		shared := lookup.Message{Group: link.Group, Author: link.Author, Date: link.Date, Time: link.Time, Type: "text"}
		printArchived(out, margin, scope, shared, link.URL)
	}
}
