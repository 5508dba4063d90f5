// Command whatsapp-mcp lets an agent or a person use a logged-in WhatsApp window.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata" // WA_MCP_ARCHIVE_TZ must work where the system has no zone files.

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// errReported ends a command with status 1 after it has printed the reason itself.
var errReported = errors.New("failed")

// usageError ends a command with status 2.
type usageError struct{ error }

func main() { os.Exit(run()) }

func run() int {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends a slow clean-up.

	a := &app{}
	started := false
	root := &cobra.Command{
		Use:   "whatsapp-mcp",
		Short: "Use your own WhatsApp window from an AI agent or the terminal",
		Long: "Use your own WhatsApp window from an AI agent or the terminal.\nWithout a command it serves MCP over standard input and output.\n\n" +
			"To begin, run setup, launch and verify. Settings are WA_MCP_ variables, in the environment or in\n~/.config/whatsapp-mcp/settings.env; .env.example lists them.",
		Version:       ownVersion(),
		RunE:          a.serve,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			a.config, a.variables, a.settingsErr = config.Load(a.settingsFile)
			started = true
			if a.settingsErr != nil && cmd.Annotations[reportsSettings] == "" {
				return usageError{a.settingsErr}
			}
			return a.noteMet(cmd.Context(), nil)
		},
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print JSON instead of text")
	root.AddCommand(
		newArchiveCommand(a),
		newAskCommand(a),
		newAuditCommand(a),
		newCallCommand(a),
		newChatsCommand(a),
		newDashboardCommand(a),
		newDeleteCommand(a),
		newDigestCommand(a),
		newDownloadCommand(a),
		newDraftCommand(a),
		newEditCommand(a),
		newExtractCommand(a),
		newForwardCommand(a),
		newLaunchCommand(a),
		newLinksCommand(a),
		newMarkCommand(a),
		newMembersCommand(a),
		newReactCommand(a),
		newReadCommand(a),
		newFindCommand(a),
		newSearchCommand(a),
		newSendCommand(a),
		newServeCommand(a),
		newSetupCommand(a),
		newSnapshotCommand(a),
		newStatusCommand(a),
		newTranscribeCommand(a),
		newVerifyCommand(a),
		newWaitCommand(a),
	)

	command, err := root.ExecuteContextC(ctx)
	if closeErr := a.close(); closeErr != nil {
		slog.Warn("closing", "error", closeErr)
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "whatsapp-mcp:", printable.Text(err.Error()))
	}
	if !started {
		fmt.Fprintf(os.Stderr, "Usage: %s\nSee '%s --help'.\n", usageOf(command), command.CommandPath())
		return 2
	}
	if errors.As(err, &usageError{}) {
		return 2
	}
	return 1
}

func usageOf(command *cobra.Command) string {
	if command.HasSubCommands() {
		return command.CommandPath() + " [COMMAND]"
	}
	return command.UseLine()
}
