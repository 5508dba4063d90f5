package session

import (
	"context"
	"fmt"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/control"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

// AwaitIdleUser returns once the user has not typed for a second.
func (s *Session) AwaitIdleUser(ctx context.Context) error {
	return s.Retry(ctx, func() error { return s.Do(ctx, "yieldToUser", nil) })
}

// UserInput returns a value that changes with each key or click of the user's, and with a reload.
func (s *Session) UserInput(ctx context.Context) (string, error) {
	return jsbundle.Call[string](ctx, s.Page, "countUserInput", nil)
}

// disturbances is like UserInput, and also changes when an announcement appears.
func (s *Session) disturbances(ctx context.Context) (string, error) {
	input, err := s.UserInput(ctx)
	if err != nil {
		return "", err
	}
	shown, err := s.Has(ctx, control.DismissDialog)
	return fmt.Sprintln(input, s.dismissed, shown), err
}
