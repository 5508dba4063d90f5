package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func newCallCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "call TOOL [JSON]",
		Short: "Run any tool and print its JSON result",
		Long: "Run any tool and print its JSON result. With - as JSON, the arguments are read from standard input.\n" +
			"The exit status is 0 if the result is ok, 1 if it is not, and 2 for bad usage.",
		Example: `  whatsapp-mcp call read_messages '{"chat": "Ana", "limit": 5}'`,
		Args:    cobra.RangeArgs(1, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return toolNames(a.catalogue()), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			catalogue := a.catalogue()
			if !catalogue.Has(args[0]) {
				return usageError{fmt.Errorf("no tool is called %q; the tools are %s", args[0], strings.Join(toolNames(catalogue), ", "))}
			}
			arguments, err := textArgument(cmd, append(args, "{}")[1])
			if err != nil {
				return err
			}
			if !json.Valid([]byte(arguments)) {
				return usageError{errors.New(`the arguments are not JSON; write them as '{"chat": "Ana"}'`)}
			}
			return printReply(cmd.OutOrStdout(), callTool(cmd.Context(), catalogue, args[0], []byte(arguments)))
		},
	}
}

func toolNames(catalogue *tools.Catalogue) []string {
	var names []string
	for _, tool := range catalogue.Tools() {
		names = append(names, tool.Name)
	}
	return names
}
