package whatsapp

import (
	"context"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func TestAWindowThatDrawsNothingCountsAsHidden(t *testing.T) {
	_, err := pictureWithin(t.Context(), time.Millisecond, func(ctx context.Context) ([]byte, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	})
	if failure.KeyOf(err) != failure.WindowHidden {
		t.Errorf("got %v", err)
	}
}
