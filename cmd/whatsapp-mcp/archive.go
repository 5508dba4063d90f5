package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func newArchiveCommand(a *app) *cobra.Command {
	parent := &cobra.Command{
		Use:   "archive",
		Short: "Keep every group's messages in files",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError{fmt.Errorf("archive has no command %q; see '%s --help'", args[0], cmd.CommandPath())}
			}
			return cmd.Help()
		},
	}
	parent.AddCommand(
		newArchiveBackupCommand(a),
		newArchiveExportCommand(a),
		newArchiveImportCommand(a),
		newArchiveNightlyCommand(a),
		newArchiveReindexCommand(a),
		newArchiveRemoveCommand(a),
		newArchiveRenderCommand(a),
		newArchiveRotateCommand(a),
		newArchiveRunCommand(a),
		newArchiveStatusCommand(a),
		newArchiveSweepCommand(a),
		newArchiveTranscribeCommand(a),
	)
	for _, command := range parent.Commands() {
		command.RunE = a.withRedaction(command.RunE)
	}
	return parent
}

// minuteLayout is how the archive's commands show a time.
const minuteLayout = "2006-01-02 15:04"

// openArchive touches no file. Keep the result: it caches what it has read.
func (a *app) openArchive() *archive.Archive {
	settings := a.config.Archive
	return archive.Open(archive.Options{
		Dir:         string(settings.Dir),
		Zone:        settings.Zone.Location,
		HideDeleted: settings.HideDeleted,
		AllNames:    a.policy().HidesChats(),
		Selection: archive.Selection{
			Include: settings.IncludeGroups, Exclude: settings.ExcludeChats, Direct: settings.DirectChats, Locked: settings.LockedChats,
			Denied: func(aliases ...string) bool {
				return !access.Policy{Deny: a.policy().Deny}.CanRead(aliases...)
			},
		},
	})
}
