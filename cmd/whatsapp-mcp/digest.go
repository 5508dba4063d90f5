package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newDigestCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "digest [GROUP]",
		Short:   "Sum up a period of the archive: counts, people, links, top messages",
		Example: "  whatsapp-mcp digest latam --since today",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := archiveFlags(cmd, "group", "since", "until")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		arguments, err := withGroup(flags(), args)
		if err != nil {
			return err
		}
		return showTool(a, cmd, "archive_digest", arguments, func(out io.Writer, result tools.ArchiveDigest) error {
			printDigest(out, result.Digest)
			printScope(out, result.Scope, "")
			return nil
		})
	}
	return cmd
}

func printDigest(out io.Writer, digest lookup.Digest) {
	if digest.Count == 0 {
		fmt.Fprintln(out, "No messages.")
		return
	}
	fmt.Fprintf(out, "Messages: %d, from %s to %s\n", digest.Count, digest.First, digest.Last)
	var media []lookup.Tally
	for _, kind := range slices.Sorted(maps.Keys(digest.Media)) {
		media = append(media, lookup.Tally{Name: kind, Count: digest.Media[kind]})
	}
	printTallies(out, "Groups", digest.Groups)
	printTallies(out, fmt.Sprintf("People (%d)", digest.PeopleCount), digest.People)
	printTallies(out, "Media", media)
	if len(digest.Top) > 0 {
		fmt.Fprintln(out, "\nMost replies and reactions:")
	}
	for _, m := range digest.Top {
		printArchived(out, "  ", digest.Scope, m, fmt.Sprintf("%s (replies: %d, reactions: %d)", printable.Line(m.Content()), m.Replies, m.ReactionCount()))
	}
	if len(digest.Links) > 0 {
		fmt.Fprintf(out, "\nLinks (%d):\n", digest.LinkCount)
	}
	printLinks(out, "  ", digest.Scope, digest.Links)
}

func printTallies(out io.Writer, title string, tallies []lookup.Tally) {
	var entries []string
	for _, tally := range tallies {
		entries = append(entries, fmt.Sprintf("%s %d", printable.Line(tally.Name), tally.Count))
	}
	if len(entries) > 0 {
		fmt.Fprintf(out, "%s: %s\n", title, strings.Join(entries, ", "))
	}
}
