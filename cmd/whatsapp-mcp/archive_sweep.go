package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/redact"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/sweep"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

func newArchiveSweepCommand(a *app) *cobra.Command {
	var (
		sweeper sweep.Sweeper
		since   string
	)
	command := &cobra.Command{
		Use:   "sweep [GROUP]...",
		Short: "Fill gaps and fetch history by scrolling through groups in the window",
		Long: "Fill gaps and fetch history by scrolling through groups in the window. It opens each one, which marks it read.\n" +
			"Without a GROUP it takes the archived groups that have a gap or, while the tap is not capturing, all of them.",
		Example: "  whatsapp-mcp archive sweep\n" + `  whatsapp-mcp archive sweep "Club" --since 2026-01-01`,
		RunE: func(cmd *cobra.Command, names []string) error {
			sweeper.Window, sweeper.Archive = a.archiveWindow(), a.openArchive()
			if sweeper.Limit < 1 || sweeper.Limit > whatsapp.MaxScan {
				return usageError{fmt.Errorf("--limit: %d is not between 1 and %d", sweeper.Limit, whatsapp.MaxScan)}
			}
			if since != "" {
				day, err := archive.ParseDay(since)
				if err != nil {
					return usageError{fmt.Errorf("--since: %w", err)}
				}
				sweeper.Since = day.Start(sweeper.Archive.Zone())
			}
			groups, err := sweeper.Named(names)
			if err == nil && len(names) == 0 {
				groups, err = sweeper.Lacking()
			}
			if err != nil {
				return err
			}
			return a.sweepGroups(cmd, sweeper, groups, names)
		},
	}
	command.Flags().StringVar(&since, "since", "", "read back to this `DAY`, as YYYY-MM-DD (default: the oldest gap, else the last archived message)")
	command.Flags().IntVar(&sweeper.Limit, "limit", 10_000, "the most messages to read in each group")
	return command
}

type sweepOutcome struct {
	sweep.Report
	Error   failure.Key `json:"error,omitempty"`
	Message string      `json:"message,omitempty"`
}

func (a *app) sweepGroups(cmd *cobra.Command, sweeper sweep.Sweeper, groups []archive.Group, names []string) error {
	result := struct {
		OK     bool           `json:"ok"`
		Groups []sweepOutcome `json:"groups"`
	}{true, []sweepOutcome{}}
	for i, group := range groups {
		ctx, finish := withProgressBar(cmd.Context())
		report, err := sweeper.Sweep(ctx, group)
		finish()
		outcome := sweepOutcome{Report: report}
		if err != nil {
			result.OK, outcome.Error, outcome.Message = false, cmp.Or(failure.KeyOf(err), failure.Unexpected), err.Error()
		}
		hidden := a.redactor()
		outcome.Message = hidden.Text(outcome.Message)
		if hidden.Hides(cmp.Or(report.Slug, group.Slug)) || hidden.Name(report.Group) == redact.Mark {
			outcome.Group, outcome.Slug = redact.Mark, ""
			if len(names) > 0 { // Repeating what the caller typed reveals nothing.
				outcome.Group = names[i]
			}
		}
		result.Groups = append(result.Groups, outcome)
		if !a.json {
			showSweep(cmd.OutOrStdout(), cmd.ErrOrStderr(), outcome)
		}
		if sweep.EndsAll(err) {
			break
		}
	}
	if a.json {
		if err := printJSON(cmd.OutOrStdout(), result); err != nil {
			return err
		}
	} else if len(groups) == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), "No group has a gap, so none was opened. To sweep one anyway, name it.")
	}
	if !result.OK {
		return errReported
	}
	return nil
}

func showSweep(out, complaints io.Writer, outcome sweepOutcome) {
	name := printable.Line(outcome.Group)
	if outcome.Error == "" || outcome.Added > 0 {
		reach := "its start"
		if !outcome.Since.IsZero() {
			reach = outcome.Since.Format(minuteLayout)
		}
		fmt.Fprintf(out, "%s: read %d back to %s; added %d, updated %d, already archived %d; gaps left %d\n",
			name, outcome.Read, reach, outcome.Added, outcome.Revised, outcome.Unchanged, outcome.GapsLeft)
	}
	switch {
	case outcome.Error != "":
		fmt.Fprintf(complaints, "whatsapp-mcp: %s: %s: %s\n", name, outcome.Error, printable.Line(outcome.Message))
	case outcome.StoppedBy == paging.Older:
		fmt.Fprintln(out, "  It stopped at --limit. Raise that to go further back.")
	case outcome.MoreOnPhone:
		fmt.Fprintln(out, `  Older messages are only on the phone. Use "Export chat" there, then 'whatsapp-mcp archive import'.`)
	}
}
