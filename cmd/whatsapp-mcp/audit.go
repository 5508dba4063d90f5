package main

import (
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/audit"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newAuditCommand(a *app) *cobra.Command {
	var limit uint
	command := &cobra.Command{
		Use:   "audit",
		Short: "Show the record of sends and destructive acts",
		Long: "Show the latest sends and destructive acts, oldest first. With --json, one entry a line.\n" +
			"An attempt with no outcome after it may or may not have happened: look in the chat.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			log := audit.New(string(a.config.StateDir))
			show := printAuditEntry
			if a.json {
				show = func(out io.Writer, entry audit.Entry) error { return printJSON(out, entry) }
			}
			entries, damaged, err := log.Latest(int(limit), a.auditFilter(cmd.Context()))
			for _, line := range damaged {
				slog.Warn("skipped in the audit log", "error", line)
			}
			for i := 0; err == nil && i < len(entries); i++ {
				err = show(cmd.OutOrStdout(), entries[i])
			}
			if err != nil {
				return err
			}
			if a.policy().HidesChats() {
				fmt.Fprintln(cmd.ErrOrStderr(), "Entries that could be a hidden chat's are left out (WA_MCP_READ_CHATS, WA_MCP_DENY_CHATS).")
			} else if len(entries) == 0 && !a.json {
				fmt.Fprintln(cmd.OutOrStdout(), "Nothing is recorded in", printable.Line(log.Path()))
			}
			return nil
		},
	}
	command.Flags().UintVarP(&limit, "limit", "n", 50, "how many of the latest entries to show; 0 shows all")
	return command
}

func printAuditEntry(out io.Writer, entry audit.Entry) error {
	line := fmt.Sprintf("%s  %-13s  %-7s  %s", entry.Time.Local().Format(time.DateTime), entry.Action, entry.Outcome, entry.Chat)
	for _, field := range [][2]string{
		{"text", entry.Text}, {"mentions", entry.Mentions}, {"file", entry.File}, {"removed", entry.Removed},
		{"forwarded", entry.Forwarded}, {"message", entry.MessageID}, {"key", entry.IdempotencyKey},
	} {
		if field[1] != "" {
			// As JSON, a text keeps its line breaks and cannot pass for another field or entry.
			quoted, err := printable.JSON(field[1])
			if err != nil {
				return err
			}
			line += fmt.Sprintf("  %s=%s", field[0], quoted)
		}
	}
	_, err := fmt.Fprintln(out, printable.Line(line))
	return err
}
