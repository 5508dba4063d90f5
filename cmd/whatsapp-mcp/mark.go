package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/printable"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func newMarkCommand(a *app) *cobra.Command {
	const states = "pinned, muted, archived or read, or one of them after un"
	var ref string
	command := &cobra.Command{
		Use:     "mark CHAT STATE...",
		Short:   "Pin, mute or archive a chat, mark it read, or undo that",
		Long:    "Bring a chat into a state without opening it. A STATE is " + states + ".",
		Example: "  whatsapp-mcp mark 'Book club' read muted archived\n  whatsapp-mcp mark Ana unpinned",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			arguments := map[string]any{"chat": args[0], "chatRef": ref}
			for _, state := range args[1:] {
				name, undo := strings.CutPrefix(state, "un")
				if !slices.Contains([]string{"pinned", "muted", "archived", "read"}, name) {
					return usageError{fmt.Errorf("%q is no state; give %s", state, states)}
				}
				if arguments[name] == undo {
					return usageError{fmt.Errorf("a chat cannot be both %s and un%[1]s", name)}
				}
				arguments[name] = !undo
			}
			return showTool(a, cmd, "update_chat", arguments, func(out io.Writer, chat whatsapp.UpdatedChat) error {
				verb := "is now"
				if len(chat.Changed) == 0 {
					verb = "was already"
				}
				_, err := fmt.Fprintf(out, "%s %s %s.\n", printable.Line(chat.Chat), verb, strings.Join(args[1:], ", "))
				return err
			})
		},
	}
	addRefFlag(command, &ref)
	return command
}
