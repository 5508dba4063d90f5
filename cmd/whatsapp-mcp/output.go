package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func printJSON(out io.Writer, value any) error {
	line, err := printable.JSON(value)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s\n", line)
	return err
}

func callTool(ctx context.Context, catalogue *tools.Catalogue, name string, arguments []byte) tools.Reply {
	ctx, finish := withProgressBar(ctx)
	defer finish()
	return catalogue.Call(ctx, name, arguments)
}

// showTool runs a tool for a person: its JSON with --json, else what show
// prints of its result. R is the tool's own type, or any that its JSON fits.
func showTool[R any](a *app, cmd *cobra.Command, name string, arguments map[string]any, show func(io.Writer, R) error) error {
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return err
	}
	reply := callTool(cmd.Context(), a.catalogue(), name, encoded)
	if a.json {
		return printReply(cmd.OutOrStdout(), reply)
	}
	if reply.Failure != nil {
		return describeFailure(reply.Failure)
	}
	result, ok := reply.Result.(R)
	if !ok {
		if err := json.Unmarshal(reply.JSON, &result); err != nil {
			return fmt.Errorf("read the result of %s: %w", name, err)
		}
	}
	return show(cmd.OutOrStdout(), result)
}

// describeFailure spells out the details that a failure's message refers to.
func describeFailure(failed *failure.Error) error {
	described := fmt.Errorf("%s: %s", failed.Key, forPerson(failed.Message))
	if len(failed.Detail) == 0 {
		return described
	}
	detail, err := printable.JSON(failed.Detail)
	return errors.Join(fmt.Errorf("%w\ndetail: %s", described, detail), err)
}

// forPerson rewords the remedies of the tools, which speak to a model about
// its user and name arguments where the terminal has flags.
func forPerson(message string) string {
	return strings.NewReplacer(
		"Ask the user to show it, or to set", "Please show it, or set",
		"Ask the user to ", "Please ",
		"Ask the user before calling again with clearDraft.", "--clear-draft discards it.",
		"Ask the user which one is meant, then call again with its chatRef.", "Choose one, and give its chatRef with --ref.",
		" Ask the user for it, and do not guess.", "",
		"Ask the user which to unpin.", "Unpin another first.",
		"Ask the user which is meant, and put that one's number from detail.candidates in mentions and in the text.", "Give a number in place of the name, with --mention and in the text.",
		"from get_group_info, in mentions and", "from the members command, with --mention and",
		"; ask the user before writing to one of them", "",
		" Only the user can change that.", "",
		"ask the user to ", "",
		"The user can ", "You can ",
		"The user has ", "You have ",
		"The user is ", "You are ",
		"archive_groups lists them", "`whatsapp-mcp call archive_groups` lists them",
		"Pass nextCursor unchanged", "Give --cursor as it was printed",
	).Replace(message)
}

func printReply(out io.Writer, reply tools.Reply) error {
	if _, err := fmt.Fprintf(out, "%s\n", reply.JSON); err != nil {
		return err
	}
	if reply.Failure != nil {
		return errReported
	}
	return nil
}
