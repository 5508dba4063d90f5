package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
)

func newMembersCommand(a *app) *cobra.Command {
	type member struct {
		Name, Number string
		Admin        bool
	}
	var ref string
	command := &cobra.Command{
		Use:     "members GROUP",
		Short:   "List a group's members",
		Example: "  whatsapp-mcp members 'Book club'",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return showTool(a, cmd, "get_group_info", map[string]any{"chat": args[0], "chatRef": ref}, func(out io.Writer, group struct{ Members []member }) error {
				rows := [][]string{{"NAME", "NUMBER", "ROLE"}}
				for _, member := range group.Members {
					role := ""
					if member.Admin {
						role = "admin"
					}
					rows = append(rows, []string{printable.Line(member.Name), printable.Line(member.Number), role})
				}
				return printColumns(out, rows)
			})
		},
	}
	addRefFlag(command, &ref)
	return command
}
