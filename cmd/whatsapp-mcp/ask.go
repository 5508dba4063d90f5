package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func newAskCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Answer a question from the archive",
		Long: "Answer a question from the archive. Without a model it gives summaries, links, files, polls, mentions,\n" +
			"who joined, what someone said and searches, in Spanish and English.\nWith WA_MCP_MODEL_URL and WA_MCP_MODEL it answers freely.",
		Example: `  whatsapp-mcp ask "resume el canal de hoy"
  whatsapp-mcp ask "what did Marta say yesterday?"`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, finish := withProgressBar(cmd.Context())
			answer, err := a.assistant(access.Policy{}).Answer(ctx, strings.Join(args, " "))
			finish()
			if err != nil {
				return err
			}
			if a.json {
				return printJSON(cmd.OutOrStdout(), struct {
					OK bool `json:"ok"`
					assistant.Answer
				}{true, answer})
			}
			fmt.Fprintln(cmd.OutOrStdout(), answer.Text)
			return nil
		},
	}
}
