package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

// textArgument reads standard input for "-".
func textArgument(cmd *cobra.Command, text string) (string, error) {
	if text == "-" {
		input := transform.NewReader(cmd.InOrStdin(), unicode.BOMOverride(transform.Nop))
		content, err := io.ReadAll(io.LimitReader(input, tools.MaxRequestBytes+1))
		if err != nil {
			return "", err
		}
		if len(content) > tools.MaxRequestBytes {
			return "", usageError{fmt.Errorf("standard input has more than %d bytes", tools.MaxRequestBytes)}
		}
		text = string(content)
	}
	if !utf8.ValidString(text) {
		return "", usageError{errors.New("the text is not UTF-8")}
	}
	return text, nil
}

func addRefFlag(command *cobra.Command, ref *string) {
	command.Flags().StringVar(ref, "ref", "", "which of several chats with this name, as the chats command shows it")
}

var archiveFlagUsage = map[string]string{
	"group":  "a group's name, or a part of it (default: all groups)",
	"since":  "the start: 2026-03-14, '2026-03-14 18:30', today or yesterday",
	"until":  "the end, included; same forms as --since",
	"to":     "only mentions of and replies to this person, or me",
	"type":   "only one kind: " + strings.Join(search.Types, ", "),
	"sender": "a person's name or a part of it, a phone number, or me",
	"query":  "only links whose address or message holds these words",
	"cursor": "where to go on, as printed after the previous page",
}

// archiveFlags declares flags that are the arguments of an archive tool, and
// returns a function that collects their values.
func archiveFlags(cmd *cobra.Command, names ...string) func() map[string]any {
	values := map[string]*string{}
	for _, name := range names {
		values[name] = cmd.Flags().String(name, "", archiveFlagUsage[name])
	}
	return func() map[string]any {
		arguments := map[string]any{}
		for name, value := range values {
			if *value != "" {
				arguments[name] = *value
			}
		}
		return arguments
	}
}

// withGroup takes the group from a command's optional argument.
func withGroup(arguments map[string]any, args []string) (map[string]any, error) {
	if len(args) == 0 {
		return arguments, nil
	}
	if arguments["group"] != nil {
		return nil, usageError{fmt.Errorf("the group is given twice: %q and --group", args[0])}
	}
	arguments["group"] = args[0]
	return arguments, nil
}
