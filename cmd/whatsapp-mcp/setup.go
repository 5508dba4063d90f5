package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/install/setup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newSetupCommand(a *app) *cobra.Command {
	var (
		options               setup.Options
		dryRun, undo, answers bool
	)
	command := &cobra.Command{
		Use:   "setup",
		Short: "Register the server with your MCP client, the menu and systemd",
		Long: "Register the server with opencode, or each --client, which will ask before each tool that sends or destroys.\n" +
			"On Linux, also send the menu's WhatsApp through `launch`, and install the archive's systemd units.\n" +
			"The WA_MCP_ variables that are set now are recorded in the settings file, which every command reads.\n" +
			"Running it again is safe.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.WritingTools = a.writingTools()
			if cmd.Flags().Changed("assistant") {
				options.Assistant, options.Archive = &answers, options.Archive || answers
			}
			if err := options.ForThisUser(); err != nil {
				return err
			}
			if err := options.Validate(); err != nil {
				return usageError{err}
			}
			if undo && options.Archive {
				return usageError{errors.New("--undo and --archive do not go together, nor do --undo and --assistant")}
			}
			prepare := setup.Install
			if undo {
				prepare = setup.Undo
			}
			plan, err := prepare(options)
			if err != nil {
				return fmt.Errorf("nothing was changed: %w", err)
			}
			out, steps := cmd.OutOrStdout(), plan.Steps()
			for _, step := range steps {
				if !dryRun {
					if err := step.Run(cmd.Context()); err != nil {
						return err
					}
				}
				if !a.json {
					printSetupStep(out, step, dryRun)
				}
			}
			if a.json {
				return printJSON(out, map[string]any{"dryRun": dryRun, "steps": steps, "notes": append([]string{}, plan.Notes...), "client": plan.Client(options)})
			}
			if len(steps) == 0 {
				fmt.Fprintln(out, "Nothing to change.")
			}
			for _, note := range plan.Notes {
				fmt.Fprintf(out, "\n%s\n", printable.Line(note))
			}
			if undo {
				return nil
			}
			return printNextSteps(out, plan, options, dryRun)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&dryRun, "dry-run", false, "show the changes and make none")
	flags.BoolVar(&undo, "undo", false, "take back what setup did; the archive and the login stay")
	flags.BoolVar(&options.Archive, "archive", false, "also start archiving every group, now and at each login")
	flags.BoolVar(&answers, "assistant", false, "like --archive, and the service answers direct messages; =false stops the answers")
	flags.StringSliceVar(&options.Clients, "client", nil, "any of "+strings.Join(setup.ClientNames(), ", ")+" (default opencode)")
	flags.StringVar(&options.Name, "name", "whatsapp", "the server's name in the client")
	flags.StringVar(&options.OpencodeFile, "opencode-config", "", "the file to edit in place of opencode's global one")
	return command
}

// writingTools includes those that read-only mode hides, because the user may turn that mode off later.
func (a *app) writingTools() (names []string) {
	for _, tool := range a.allTools() {
		if tool.Effect.Writes() {
			names = append(names, tool.Name)
		}
	}
	return names
}

// unaskedInOpencode returns the acting tools that opencode would run without asking.
func (a *app) unaskedInOpencode() ([]string, error) {
	if a.config.Access.ReadOnly {
		return nil, nil
	}
	executable, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return setup.UnaskedInOpencode(setup.Options{Executable: executable, WritingTools: a.writingTools(), ConfigHome: config.Home()})
}

func printSetupStep(out io.Writer, step setup.Step, dryRun bool) {
	if !dryRun {
		done := map[string]string{"create": "Created", "update": "Updated", "remove": "Removed", "run": "Ran"}
		fmt.Fprintln(out, done[step.Action], printable.Line(step.Target))
		return
	}
	fmt.Fprintln(out, "Would", step.Action, printable.Line(step.Target))
	for _, line := range step.Lines {
		fmt.Fprintln(out, "   ", printable.Text(line))
	}
}

func printNextSteps(out io.Writer, plan *setup.Plan, options setup.Options, dryRun bool) error {
	client, err := json.MarshalIndent(plan.Client(options), "", "  ")
	if err != nil {
		return err
	}
	if options.Clients == nil {
		fmt.Fprintf(out, "\n--client takes %s. For any other MCP client:\n%s\nHave it ask before: %s.\n",
			strings.Join(setup.ClientNames(), ", "), printable.Text(string(client)), strings.Join(options.WritingTools, ", "))
	}
	if !dryRun {
		fmt.Fprintf(out, "\nNext: run `whatsapp-mcp launch`, then restart %s.\n", cmp.Or(strings.Join(options.Clients, " and "), setup.Opencode))
	}
	return nil
}
