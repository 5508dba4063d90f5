package verify

import (
	"context"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

var selfChatSteps = map[string]string{
	"open":         "it opens, and its rows are understood",
	"composer":     "the text box took a text, showed its send button and was emptied again",
	"attach-menu":  "it has its items for a document and a picture",
	"message-menu": "it has its items to reply, forward and delete",
	"reactions":    "the tray opens and offers its emoji",
	"row-menu":     "it has its items to archive and to pin",
}

// checkSelfChat returns what the selectors matched while the chat and each of its menus were open.
func checkSelfChat(ctx context.Context, record recorder, client *whatsapp.Client, window windowAccess) (seen []jsbundle.SelectorReport) {
	if window.noTools != "" {
		record("all", skipped("%s", window.noTools))
		return nil
	}
	err := client.TrySelfChat(ctx, whatsapp.SelfCheck{
		Shown: func(page *jsbundle.Page) error {
			report, err := page.Selectors(ctx)
			seen = append(seen, report)
			return err
		},
		Ended: func(step string, err error) {
			if err != nil {
				record(step, judgeError(err))
				return
			}
			record(step, passed("%s", selfChatSteps[step]))
			if step == "open" {
				compareTwice(record, "messages", func() (int, []string, error) { return compareMessages(client.CompareOpenChat(ctx)) })
			}
		},
	})
	if err != nil {
		record("open", judgeError(err))
	}
	return seen
}
