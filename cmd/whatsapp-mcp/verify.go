package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/verify"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// reportsSettings marks a command that runs with bad settings, to report them itself.
const reportsSettings = "reportsSettings"

func newVerifyCommand(a *app) *cobra.Command {
	var openSelf bool
	command := &cobra.Command{
		Use:   "verify",
		Short: "Check the settings, the window, the server, each selector and the archive",
		Long: "Report PASS, FAIL or SKIP for the settings, the CDP endpoint, a server that it starts, each selector\n" +
			"and the archive, and compare the page's store with its rows. It sends nothing, downloads nothing and\n" +
			"prints no name, number or message, so its report can go into a bug report. The exit status is 1 on a FAIL.",
		Args:        cobra.NoArgs,
		Annotations: map[string]string{reportsSettings: "true"},
		RunE: func(cmd *cobra.Command, _ []string) error {
			out := cmd.OutOrStdout()
			report, err := a.verify(cmd.Context(), openSelf, func(check verify.Check) {
				if !a.json {
					printCheck(out, check)
				}
			})
			if err != nil {
				return err
			}
			if a.json {
				err = printJSON(out, report)
			} else {
				printVerdict(out, report)
			}
			if err == nil && !report.OK {
				return errReported
			}
			return err
		},
	}
	command.Flags().BoolVar(&openSelf, "open-self", false, "also open your chat with yourself, and check its text box and the menus without sending")
	return command
}

func (a *app) verify(ctx context.Context, openSelf bool, show func(verify.Check)) (verify.Report, error) {
	if a.settingsErr != nil {
		return verify.BadSettings(ctx, a.settingsErr, show), ctx.Err()
	}
	executable, err := os.Executable()
	if err != nil {
		return verify.Report{}, err
	}
	report, err := verify.Run(ctx, verify.Installation{
		Settings: a.config, Variables: a.variables, Executable: executable, Tools: toolNames(a.catalogue()), Window: a.window(), Archive: a.openArchive(),
		OpenSelf: openSelf, UnaskedInOpencode: a.unaskedInOpencode,
	}, show)
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted before the last check")
	}
	return report, err
}

func printCheck(out io.Writer, check verify.Check) {
	detail := forPerson(check.Detail)
	if check.File != "" {
		detail += " (" + check.File + ")"
	}
	fmt.Fprintf(out, "%s  %-11s  %-25s  %s\n", check.Result, check.Area, printable.Line(check.Name), printable.Line(detail))
}

// printVerdict repeats the failures and warnings, which have scrolled away by now.
func printVerdict(out io.Writer, report verify.Report) {
	fmt.Fprintf(out, "\n%d passed, %d failed, %d skipped.\n", report.Passed, report.Failed, report.Skipped)
	for _, check := range report.Checks {
		if check.Result == verify.Fail || check.Warning {
			printCheck(out, check)
		}
	}
}
