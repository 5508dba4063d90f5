package whatsapp_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/request"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

const afterTheClick = "Waiting for the message to appear"

func TestAMessageThatWasChangedAfterALostAnswerIsNotSentAgain(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(w *world, id string) error{
		"edited":  func(w *world, id string) error { return w.Edit(w.ctx, "Ana", id, "otra cosa") },
		"deleted": func(w *world, id string) error { return w.Revoke(w.ctx, "Ana", id) },
	} {
		t.Run(name, func(t *testing.T) {
			w := enter(t, chats("Ana"), "WAIT_CONFIRM_MS=500")
			message := whatsapp.Outgoing{To: to("Ana"), Text: "hola", Key: "k"}
			_, err := w.client.Send(w.at(afterTheClick, 0, func() { w.must(change(w, w.truth().Sent[0].MessageID)) }), message)
			w.fails(err, failure.SendNotConfirmed)
			for range 2 {
				_, err = w.client.Send(w.ctx, message)
				w.fails(err, failure.SendNotConfirmed)
				w.equal(detail(err, "uncertain"), true)
			}
			w.received("Ana: hola")

			message.Key = "the user wants it again"
			_, err = w.newClient().Send(w.ctx, message)
			w.must(err)
			w.received("Ana: hola", "Ana: hola")
		})
	}
}

func TestARepeatOfACallWhoseAnswerWasLostSendsNothing(t *testing.T) {
	w := enter(t, chats("Ana"))
	cancelled, cancel := context.WithCancel(w.ctx)
	defer cancel()
	crossed := &request.Call{Arrived: time.Now()}
	var want []string
	for text, c := range map[string]struct {
		first   context.Context
		between func()
	}{
		"cancelled after the click":  {w.within(cancelled).at(afterTheClick, 0, cancel), func() {}},
		"cancelled after the answer": {request.With(w.ctx, crossed), crossed.Cancel},
		"answered too late":          {request.With(w.ctx, &request.Call{Arrived: time.Now().Add(-time.Minute)}), func() {}},
	} {
		crossed.Arrived = time.Now()
		if _, err := w.client.Send(c.first, whatsapp.Outgoing{To: to("Ana"), Text: text}); err != nil {
			w.fails(err, failure.SendNotConfirmed)
		}
		c.between()
		sent, err := w.send("Ana", text)
		w.must(err)
		w.equal(sent.Duplicate, true)
		want = append(want, "Ana: "+text)
	}
	w.received(want...)
}

// within returns the world with another context.
func (w world) within(ctx context.Context) *world {
	w.ctx = ctx
	return &w
}

func TestAFileWithAnOddNameIsSentOnce(t *testing.T) {
	dir := t.TempDir()
	w := enter(t, chats("Ana"), "SEND_DIRS="+dir)
	names := []string{" plan.txt", "\u200eplan.txt", "\u2068plan\u2069.txt"}
	for _, name := range names {
		message := whatsapp.Outgoing{To: to("Ana"), File: filepath.Join(dir, name), Key: name}
		w.must(os.WriteFile(message.File, []byte("a"), 0o600))
		for _, duplicate := range []bool{false, true} {
			sent, err := w.client.Send(w.ctx, message)
			w.must(err)
			w.equal(sent.Duplicate, duplicate)
		}
	}
	w.equal(len(w.truth().Sent), len(names))
}
