package dm

import (
	"context"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

func TestADigestIsRepeatedOnlyAsTheSameMessage(t *testing.T) {
	var tries []string
	var refusal error
	written := 0
	digests := Digests{
		StateDir: t.TempDir(),
		Write: func(_ context.Context, day archive.Day) (assistant.Answer, error) {
			written++
			return assistant.Answer{Text: fmt.Sprint("#", written), Answered: day != "2026-03-01"}, nil
		},
		OwnChatID: func(context.Context) (string, error) { return self.ID, nil },
		Send: func(_ context.Context, message whatsapp.Outgoing) (whatsapp.Sent, error) {
			tries = append(tries, fmt.Sprint(message.To.Name, " ", message.Key, " ", message.Text))
			return whatsapp.Sent{}, refusal
		},
	}
	for _, step := range []struct {
		day     archive.Day
		refusal error
		sent    bool
	}{
		{day: "2026-03-01"}, // The archive is empty.
		{day: "2026-03-17", refusal: failure.New(failure.SendNotConfirmed, "unseen")},
		{day: "2026-03-17", sent: true},
		{day: "2026-03-17"},
		{day: "2026-03-18", sent: true},
		{day: "2026-03-17"}, // The clock was set back.
	} {
		refusal = step.refusal
		if sent, err := digests.SendOnce(t.Context(), step.day); sent != step.sent || (err == nil) != (refusal == nil) {
			t.Errorf("%+v: %v, %v", step, sent, err)
		}
	}
	first := self.ID + " digest:2026-03-17 🤖 #2"
	if diff := cmp.Diff([]string{first, first, self.ID + " digest:2026-03-18 🤖 #3"}, tries); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestADigestWaitsWhileTheOwnChatCannotBeTold(t *testing.T) {
	var untold error
	tries := 0
	digests := Digests{
		StateDir: t.TempDir(),
		Write: func(context.Context, archive.Day) (assistant.Answer, error) {
			return assistant.Answer{Answered: true}, nil
		},
		OwnChatID: func(context.Context) (string, error) { return self.ID, untold },
		Send: func(context.Context, whatsapp.Outgoing) (whatsapp.Sent, error) {
			tries++
			return whatsapp.Sent{}, failure.New(failure.WindowHidden, "hidden")
		},
	}
	for _, untold = range []error{nil, failure.New(failure.StoreUnavailable, "changed")} {
		if _, err := digests.SendOnce(t.Context(), "2026-03-17"); err == nil || tries != 1 {
			t.Errorf("after %v: %d tries, %v", untold, tries, err)
		}
	}
}
