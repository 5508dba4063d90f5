package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/mediafile"
)

type downloadFlags struct {
	since, until, dir, ref string
	kinds                  []string
}

func newDownloadCommand(a *app) *cobra.Command {
	var flags downloadFlags
	command := &cobra.Command{
		Use:   "download CHAT [MESSAGE_ID]",
		Short: "Save a chat's pictures, videos, voice notes and documents",
		Long: "Save every attachment of a chat that this device knows of, or one message's with the rest of its album.\n" +
			"It opens no chat, and fetches no file that the folder already holds. The exit status is 1 if a file failed that may come on another run.",
		Example: "  whatsapp-mcp download Ana --type document --since 2026-03-01 --until 2026-03-31 --dir invoices",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			choice, err := flags.choice(string(a.config.MediaDir), args[1:])
			if err != nil {
				return usageError{err}
			}
			ctx, finish := withProgressBar(cmd.Context())
			result, err := a.window().DownloadAll(ctx, whatsapp.Address{Name: args[0], Ref: flags.ref}, choice)
			finish()
			return reportDownloads(cmd.OutOrStdout(), a.json, result, err)
		},
	}
	command.Flags().StringVar(&flags.since, "since", "", archiveFlagUsage["since"])
	command.Flags().StringVar(&flags.until, "until", "", archiveFlagUsage["until"])
	command.Flags().StringSliceVar(&flags.kinds, "type", nil, "any of "+strings.Join(config.AllFileKinds, ", ")+" (default: all)")
	command.Flags().StringVar(&flags.dir, "dir", "", "the folder to save in (default: one named after the chat, in WA_MCP_MEDIA_DIR)")
	addRefFlag(command, &flags.ref)
	return command
}

func (f downloadFlags) choice(mediaDir string, messageID []string) (choice whatsapp.FileChoice, _ error) {
	kinds := strings.Join(f.kinds, ",")
	if len(messageID) > 0 {
		if choice.MessageID = messageID[0]; choice.MessageID == "" || f.since+f.until+kinds != "" {
			return choice, errors.New("give either a message's id, or --since, --until and --type")
		}
	}
	period, err := lookup.ParsePeriod(f.since, f.until, time.Now())
	if err != nil {
		return choice, fmt.Errorf("--%w", err)
	}
	if err := choice.Kinds.UnmarshalText([]byte(cmp.Or(kinds, "*"))); err != nil {
		return choice, fmt.Errorf("--type: %w", err)
	}
	choice.Since, choice.Until = period.Since, period.Until
	choice.Dir = func(chat string) string { return filepath.Join(mediaDir, mediafile.SafeName(chat)) }
	if f.dir != "" {
		var dir config.Path
		if err := dir.UnmarshalText([]byte(f.dir)); err != nil {
			return choice, fmt.Errorf("--dir: %w", err)
		}
		choice.Dir = func(string) string { return string(dir) }
	}
	return choice, nil
}

// reportDownloads prints what was done even if the run then ended with an error.
func reportDownloads(out io.Writer, asJSON bool, result whatsapp.Downloads, err error) error {
	counts := map[whatsapp.FileState]int{}
	for _, file := range result.Files {
		counts[file.State]++
	}
	if failed, is := errors.AsType[*failure.Error](err); is {
		err = describeFailure(failed)
	}
	if err != nil && len(result.Files) == 0 {
		return err
	}
	if err == nil && counts[whatsapp.FileFailed] > 0 {
		err = errors.New("some files did not come; run the same command again for those")
	}
	if asJSON {
		return errors.Join(err, printJSON(out, struct {
			OK bool `json:"ok"`
			whatsapp.Downloads
		}{err == nil, result}))
	}
	for _, file := range result.Files {
		switch file.State {
		case whatsapp.FileSaved:
			fmt.Fprintln(out, printable.Line(file.Path))
		case whatsapp.FileThere:
		default:
			what := fmt.Sprintf("%s of %s (%s)", file.Type, time.Unix(file.TS, 0).Format(minuteLayout), file.MessageID)
			fmt.Fprintln(out, printable.Line("Not saved: "+what+": "+cmp.Or(file.Reason, string(file.State))))
		}
	}
	saved, there := counts[whatsapp.FileSaved], counts[whatsapp.FileThere]
	fmt.Fprintf(out, "%s: %d saved, %d already there, %d not saved, in %s\n", printable.Line(result.Chat), saved, there, len(result.Files)-saved-there, printable.Line(result.Dir))
	if result.MoreOnPhone {
		fmt.Fprintln(out, "The chat's older messages are only on the phone. An export with media from there has their files.")
	}
	return err
}
