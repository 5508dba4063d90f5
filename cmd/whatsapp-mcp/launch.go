package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/launcher"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newLaunchCommand(a *app) *cobra.Command {
	var (
		check   bool
		program string
	)
	command := &cobra.Command{
		Use:   "launch [URL...]",
		Short: "Start WhatsApp with its CDP port open",
		Long: "Start WhatsApp with its CDP port open on loopback: the desktop app if it is installed, else\n" +
			"WhatsApp Web in Chrome or Chromium with a profile of its own.\n" +
			"If it runs with the port, nothing happens. If it runs without, it is ended and started again.",
		RunE: func(cmd *cobra.Command, links []string) error {
			settings := a.config
			if program != "" {
				settings.Launcher.App = program
			}
			if err := launcher.Validate(settings, links); err != nil {
				return usageError{err}
			}
			run := launcher.Launch
			if check {
				run = launcher.Check
			}
			plan, err := run(cmd.Context(), settings, links)
			if err != nil {
				return err
			}
			if len(links) > 0 && plan.Command == nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "The link is not opened: a second window would take the session from the one that runs.")
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), plan)
			}
			printLaunch(cmd.OutOrStdout(), plan, check)
			return nil
		},
	}
	command.Flags().BoolVar(&check, "check", false, "only say what would be done")
	command.Flags().StringVar(&program, "app", "", "the WhatsApp app or the browser to run (WA_MCP_APP)")
	command.Flags().StringVar(&a.settingsFile, "settings", "", "a settings file to read in place of the usual one")
	return command
}

func printLaunch(out io.Writer, plan launcher.Plan, check bool) {
	say := func(format string, args ...any) { fmt.Fprintln(out, printable.Line(fmt.Sprintf(format, args...))) }
	switch {
	case plan.Action == launcher.None || plan.Action == launcher.Wait && !check:
		say("WhatsApp already runs with its CDP port on %s.", plan.Endpoint)
	case plan.Action == launcher.Wait:
		say("Would wait for %s: WhatsApp has the port's flag but does not answer yet.", plan.Endpoint)
	case check:
		if plan.Action == launcher.Restart {
			say("Would end WhatsApp, which runs without this CDP port (process %v).", plan.PIDs)
		}
		say("Would start: %s", strings.Join(plan.Command, " "))
	default:
		if plan.Action == launcher.Restart {
			say("Ended WhatsApp, which ran without this CDP port.")
		}
		say("Started %s with its CDP port on %s.", plan.Program.Path, plan.Endpoint)
		if plan.Program.Profile != "" {
			say("Its profile is %s. The first time, scan the QR code with your phone.", plan.Program.Profile)
		}
	}
	if plan.NoSandbox != "" {
		say("The sandbox is off: %s.", plan.NoSandbox)
	}
}
