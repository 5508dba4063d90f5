package store

import (
	"context"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// maxServerWait is below the time after which a call without an answer drops the connection.
const maxServerWait = 15 * time.Second

// LookUpNumber asks WhatsApp's server for the id of a number's account, and returns "" if it has none.
// The id can have other digits than the number, as in Mexico and Brazil.
func LookUpNumber(ctx context.Context, page *jsbundle.Page, number string, limit time.Duration) (id string, _ error) {
	return askServer(ctx, page, "lookUpNumber", map[string]any{"number": number}, limit)
}

// CreateChat returns the id of the chat with an account, which it makes if there is none. Nobody else sees that.
func CreateChat(ctx context.Context, page *jsbundle.Page, accountID string, limit time.Duration) (chatID string, _ error) {
	return askServer(ctx, page, "createChat", map[string]any{"id": accountID}, limit)
}

type serverAnswer struct {
	ID      string `json:"id"`
	Problem string `json:"problem"`
}

func askServer(ctx context.Context, page *jsbundle.Page, function string, argument map[string]any, limit time.Duration) (string, error) {
	argument["waitMs"] = min(limit, maxServerWait).Milliseconds()
	answer, err := jsbundle.CallStore[serverAnswer](ctx, page, function, argument)
	if answer.Problem != "" {
		return "", failure.New(failure.LookupFailed, "WhatsApp could not look the number up (%s), so it may or may not have an account. Nothing was sent. Try again later.", answer.Problem)
	}
	return answer.ID, err
}
