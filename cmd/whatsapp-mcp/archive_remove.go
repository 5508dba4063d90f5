package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/removal"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/durable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

// removalReport is what archive remove did, or would do.
type removalReport struct {
	Removed bool          `json:"removed"`
	Chat    *removal.Plan `json:"chat"`
	// Exclude is the entry for WA_MCP_ARCHIVE_EXCLUDE, unless the settings leave the chat out already.
	Exclude string `json:"exclude,omitempty"`
	// Backup still holds the chat. BackupFilter is a file that names those parts of it to rclone.
	Backup       string `json:"backup,omitempty"`
	BackupFilter string `json:"backupFilter,omitempty"`
}

func newArchiveRemoveCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "remove CHAT",
		Short: "Take one chat out of the archive, with its files",
		Long: "Delete one chat's messages, pages and files from the archive and its index, after saying what will go and asking.\n" +
			"CHAT is its whole name, its id, or its folder with a slash after it. WhatsApp and backups are not touched.",
		Args: cobra.ExactArgs(1),
	}
	yes := command.Flags().BoolP("yes", "y", false, "do not ask")
	command.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := a.planRemoval(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		out := cmd.OutOrStdout()
		if a.json {
			out = cmd.ErrOrStderr()
		}
		report.showPlan(out)
		if *yes || confirmed(cmd.Context(), out, "Remove it? This cannot be undone.") {
			err = a.remove(cmd.Context(), &report)
		} else {
			err = errors.New("nothing was removed; --yes removes it without asking")
		}
		if report.Removed {
			report.showDone(out)
		}
		if a.json {
			return errors.Join(err, printJSON(cmd.OutOrStdout(), report))
		}
		return err
	}
	return command
}

// finishRemovals completes what a killed archive remove left.
func finishRemovals(ctx context.Context, source *archive.Archive) error {
	slugs, err := removal.Finish(ctx, source)
	if len(slugs) > 0 {
		slog.Info("finished removing chats whose removal was interrupted", "chats", len(slugs))
	}
	return err
}

func (a *app) planRemoval(ctx context.Context, wanted string) (removalReport, error) {
	ctx, finish := withProgressBar(ctx)
	defer finish()
	source := a.openArchive()
	if err := finishRemovals(ctx, source); err != nil {
		return removalReport{}, err
	}
	visible, err := a.library().Visible()
	if err != nil {
		return removalReport{}, err
	}
	group, err := removal.Find(wanted, visible)
	if err != nil {
		return removalReport{}, err
	}
	report := removalReport{Backup: a.config.Archive.BackupRemote}
	tapped, err := source.Groups.Wants(archive.Chat{Slug: group.Slug})
	if err != nil {
		return removalReport{}, err
	}
	if tapped {
		// An id outlasts a rename, and the folder that knew the former names is about to go.
		report.Exclude = cmp.Or(strings.Join(group.ChatIDs, ","), group.Name)
		if len(group.ChatIDs) == 0 && strings.Contains(group.Name, ",") {
			report.Exclude = fmt.Sprintf("[%q]", group.Name)
		}
	}
	report.Chat, err = removal.Prepare(ctx, source, group)
	return report, err
}

func (a *app) remove(ctx context.Context, report *removalReport) error {
	ctx, finish := withProgressBar(ctx)
	defer finish()
	// The list is saved first because a kill would lose it, and again because files may have become shared.
	report.BackupFilter = filepath.Join(string(a.config.StateDir), "removed", report.Chat.Slug+".txt")
	saveFilter := func() error { return durable.Replace(report.BackupFilter, []byte(report.Chat.BackupFilter())) }
	if err := saveFilter(); err != nil {
		return err
	}
	if err := report.Chat.Run(ctx); err != nil {
		return fmt.Errorf("%w; run the command again to finish", err)
	}
	report.Removed = true
	_, err := a.library().Groups(ctx, lookup.Request{}) // This builds the index anew, so that the next search need not.
	return errors.Join(saveFilter(), err)
}

// confirmed asks only a person at a terminal.
func confirmed(ctx context.Context, out io.Writer, question string) bool {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return false
	}
	fmt.Fprint(out, question, " [y/N] ")
	answers := make(chan string, 1)
	go func() {
		line := bufio.NewScanner(os.Stdin)
		line.Scan()
		answers <- strings.ToLower(strings.TrimSpace(line.Text()))
	}()
	select {
	case answer := <-answers:
		return answer == "y" || answer == "yes"
	case <-ctx.Done():
		return false
	}
}

func (r removalReport) showPlan(out io.Writer) {
	row := func(label, format string, values ...any) {
		fmt.Fprintf(out, "  %-9s %s\n", label, printable.Line(fmt.Sprintf(format, values...)))
	}
	chat := r.Chat
	fmt.Fprintf(out, "To be removed: %s (%s)\n", printable.Line(chat.Name), printable.Line(chat.Slug))
	row("messages", "%d, from %s to %s, with their pages and their words in the index", chat.Messages, cmp.Or(chat.First, "-"), cmp.Or(chat.Last, "-"))
	row("files", "%d (%.1f MB); %d more stay, because other chats have them too", chat.Files, float64(chat.Bytes)/1e6, chat.SharedFiles)
	if chat.DamagedDays > 0 {
		row("damaged", "days that cannot be read: %d; they go too, but files that only they name stay", chat.DamagedDays)
	}
	if r.Exclude == "" {
		row("the tap", "leaves this chat out, if it was started with the present settings")
	} else {
		row("the tap", "will archive the chat again. To stop that, add %s to WA_MCP_ARCHIVE_EXCLUDE and restart 'archive run'", r.Exclude)
	}
}

func (r removalReport) showDone(out io.Writer) {
	fmt.Fprintln(out, "Removed.")
	remote := "REMOTE"
	if r.Backup == "" {
		fmt.Fprint(out, "WA_MCP_ARCHIVE_REMOTE is not set. If you made a backup, it still holds the chat's messages and files.")
	} else {
		fmt.Fprint(out, "The backup still holds all the messages and files that were copied to it.")
		remote = shellWord(r.Backup)
	}
	fmt.Fprintf(out, " To delete them there:\n  rclone delete %s --include-from %s\n", remote, shellWord(r.BackupFilter))
}

func shellWord(text string) string {
	return "'" + strings.ReplaceAll(printable.Line(text), "'", `'\''`) + "'"
}
