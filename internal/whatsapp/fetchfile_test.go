package whatsapp_test

import (
	"crypto/sha256"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/cdp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/wait"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestTheStoreFetchesAFileOrSaysWhyNot(t *testing.T) {
	const chatID = "34600112233@c.us"
	file := func(id, media string) standin.Message {
		return standin.Message{ID: id, Kind: standin.KindVideo, Media: media}
	}
	w := enter(t, standin.Scenario{Faults: standin.Faults{MediaDelayMs: standin.NoDelay}, Chats: []standin.Chat{{Name: "Ana", ID: chatID, Messages: []standin.Message{
		{ID: "parts", Kind: standin.KindVideo, File: &standin.File{Size: 2<<20 + 1}},
		{ID: "large", Kind: standin.KindVideo, File: &standin.File{Size: 3<<20 + 1}},
		file("once", standin.MediaViewOnce), file("expired", standin.MediaExpired), file("old", standin.MediaOnPhone),
		file("damaged", standin.MediaDamaged), file("slow", standin.MediaPending), {ID: "text", Text: "hola"},
		{ID: "held", Kind: standin.KindVoice},
	}}}})
	var err error
	for _, c := range []struct {
		id       string
		askPhone bool
		want     error
	}{
		{"parts", false, nil}, {"held", false, nil}, {"large", false, store.ErrTooLarge}, {"once", true, store.ErrViewOnce},
		{"expired", true, store.ErrExpired}, {"old", false, store.ErrExpired}, {"old", true, nil}, {"damaged", false, store.ErrNotDelivered},
		{"slow", false, wait.ErrTimeout}, {"text", false, store.ErrNoFile}, {"unknown", false, store.ErrNoMessage},
	} {
		request := store.FileRequest{Key: "false_" + chatID + "_" + c.id, MaxBytes: 3 << 20, AskPhone: c.askPhone, Wait: time.Minute}
		if c.id == "slow" {
			request.Wait = 100 * time.Millisecond
		}
		digest := sha256.New()
		w.must(w.client.Inspect(w.ctx, func(_ cdp.Session, page *jsbundle.Page) error {
			err = store.FetchFile(w.ctx, page, request, func(content io.Reader) error {
				_, err := io.Copy(digest, content)
				return err
			})
			return nil
		}))
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.id, err, c.want)
		} else if err == nil {
			w.equal(digest.Sum(nil), w.original("Ana", c.id).File.Digest)
		}
	}
	truth := w.truth()
	for _, fetch := range truth.Did(standin.ActionFetch) {
		if fetch.MessageID == "once" || fetch.MessageID == "large" {
			t.Errorf("%s was fetched", fetch.MessageID)
		}
	}
	w.equal([]int{len(truth.Did(standin.ActionOpen)), len(truth.Did(standin.ActionReupload))}, []int{0, 2})
}
