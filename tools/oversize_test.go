package tools

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestTheLongestTextFitsAReplyAndStaysWholeInTheResult(t *testing.T) {
	longest := strings.Repeat("長", whatsapp.MaxTextRunes)
	for _, result := range []any{
		draft{"Ana", &longest},
		replacedDraft{"Ana", &longest},
		Chats{Chats: []whatsapp.Chat{{Name: "Ana", LastMessage: &longest}}},
		Messages{Messages: []whatsapp.Message{{Message: jsbundle.Message{Text: &longest, ReplyTo: &jsbundle.Quote{Text: &longest}}}}},
	} {
		reply := okReply(result)
		text, err := reply.Text()
		if err != nil || len(text) > 51_200 || !strings.Contains(string(reply.JSON), longest) {
			t.Errorf("%T: %d bytes of text, %v", result, len(text), err)
		}
	}
}
