package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newArchiveStatusCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show whether the tap is alive, and each group's last message and gaps",
		Long:  "Show whether the tap is alive, and each group's last message and known gaps.\nThe exit status is 1 when capture is broken.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			source := a.openArchive()
			status, err := a.archiveStatus(cmd.Context(), source)
			if err != nil {
				return err
			}
			if a.json {
				err = printJSON(cmd.OutOrStdout(), status)
			} else {
				showArchiveStatus(cmd.OutOrStdout(), source, status)
			}
			if err == nil && !status.OK {
				return errReported
			}
			return err
		},
	}
}

// archiveStatus redacts the stored reasons, which may quote any chat's error.
func (a *app) archiveStatus(ctx context.Context, source *archive.Archive) (coverage.Status, error) {
	status, err := coverage.StatusOf(source, a.policy().CanRead)
	if err != nil {
		return status, err
	}
	ctx, finish := withProgressBar(ctx)
	defer finish()
	hidden := a.redactor()
	status.Capture.Reason = hidden.Text(status.Capture.Reason)
	if failed := status.SweepFailure; failed != nil {
		failed.Reason = hidden.Text(failed.Reason)
	}
	if backlog := status.Backfill; backlog != nil {
		backlog.Problem = hidden.Text(backlog.Problem)
	}
	for _, group := range status.Groups {
		for i, gap := range group.Gaps {
			group.Gaps[i].Reason = hidden.Text(gap.Reason)
		}
	}
	err = status.CheckAllDays(ctx, source)
	return status, err
}

func showArchiveStatus(out io.Writer, source *archive.Archive, status coverage.Status) {
	fmt.Fprintln(out, "Archive:", printable.Line(status.Dir))
	capture := status.Capture
	switch capture.State {
	case coverage.StateNeverRun:
		fmt.Fprintln(out, "Capture: the tap has never run here; start it with 'whatsapp-mcp archive run'")
	case coverage.StateCapturing:
		fmt.Fprintf(out, "Capture: working (process %d)\n", capture.PID)
	default:
		fmt.Fprintf(out, "Capture: BROKEN since %s: %s\n", capture.BrokenSince().Format(minuteLayout), printable.Line(capture.Reason))
		if capture.CapturedUntil.IsZero() {
			fmt.Fprintln(out, "It has never worked on this archive.")
		}
		if capture.State == coverage.StateStopped {
			fmt.Fprintln(out, "Start it again with 'whatsapp-mcp archive run'.")
		}
	}
	if failed := status.SweepFailure; failed != nil {
		fmt.Fprintf(out, "Sweep: FAILED at %s: %s\nA sweep that succeeds clears this.\n", failed.At.Format(minuteLayout), printable.Line(failed.Reason))
	}
	if backlog := status.Backfill; backlog != nil {
		fmt.Fprintf(out, "Backfill: chats left to read: %d; files left to fetch: %d\n", backlog.ChatsLeft, backlog.FilesLeft)
		if backlog.Problem != "" {
			fmt.Fprintf(out, "It FAILED and will try again: %s\nMeanwhile 'whatsapp-mcp archive sweep' fills gaps through the window.\n", printable.Line(backlog.Problem))
		}
	}
	if len(status.Groups) == 0 {
		fmt.Fprintln(out, "\nNo groups yet.")
	}
	for _, group := range status.Groups {
		showGroupStatus(out, source, group)
	}
}

// shownGaps is how many of a group's gaps are shown as text. --json has them all.
const shownGaps = 5

func showGroupStatus(out io.Writer, source *archive.Archive, group coverage.GroupStatus) {
	row := func(label, format string, values ...any) {
		fmt.Fprintf(out, "  %-13s %s\n", label, printable.Line(fmt.Sprintf(format, values...)))
	}
	fmt.Fprintf(out, "\n%s (%s)\n", printable.Line(group.Name), printable.Line(group.Slug))
	if note := kindNotes[group.Kind]; note != "" {
		row("kind", "%s", note)
	}
	if group.First != "" {
		row("days", "%s to %s", group.First, group.Last)
	}
	if last := group.LastMessage; last != nil {
		text := last.Body
		if text == "" && last.Media != "" {
			text = "(" + last.Media + ")"
		}
		if author := last.Author(); author != "" {
			text = author + ": " + text
		}
		row("last message", "%s  %.70s", source.Time(last.TS).Format(minuteLayout), text)
	}
	if files := group.Files; files != nil {
		text := fmt.Sprintf("kept %d (%.1f MB)", files.Kept, float64(files.Bytes)/1e6)
		for _, state := range slices.Sorted(maps.Keys(files.NotKept)) {
			text += fmt.Sprintf(", %s %d", state, files.NotKept[state])
		}
		if row("files", "%s", text); files.Lost > 0 {
			row("LOST files", "%d are gone or cut short; restore them from a backup, or import their export again", files.Lost)
		}
	}
	if group.Problem != "" {
		row("BROKEN", "%s", group.Problem)
	}
	if group.Unreadable > 0 {
		row("torn lines", "%d in %s; the other lines are intact", group.Unreadable, group.Last)
	}
	older := max(0, len(group.Gaps)-shownGaps)
	if older > 0 {
		row("older gaps", "%d (see --json)", older)
	}
	for _, gap := range group.Gaps[older:] {
		row("gap", "%s to %s: %s", gap.From.Format(minuteLayout), gap.To.Format(minuteLayout), gap.Reason)
	}
}
