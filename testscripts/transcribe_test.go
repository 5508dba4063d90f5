package testscripts

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
)

func TestTranscribeAudio(t *testing.T) {
	t.Parallel()
	page := standintest.Start(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", Messages: []standin.Message{
		{ID: "VOICE", Kind: standin.KindVoice, File: &standin.File{Data: samplemedia.VoiceNote}}, {ID: "PICTURE", Kind: standin.KindImage},
	}}}})
	var requests atomic.Int32
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err != nil || !bytes.Contains(body, samplemedia.VoiceNote) {
			t.Error("the endpoint did not get the note:", err)
		}
		if requests.Add(1) > 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, `{"text":"at six"}`)
	}))
	defer endpoint.Close()
	temporary := t.TempDir()
	on, off := connect(t, server(t, page.Port(), "WA_MCP_TRANSCRIBE_URL="+endpoint.URL, "TMPDIR="+temporary)), connect(t, server(t, page.Port()))
	for _, c := range []struct {
		server   *client
		id, says string
	}{{off, "VOICE", "not_allowed"}, {on, "PICTURE", "media_unsupported"}, {on, "VOICE", `"text":"at six"`}, {on, "VOICE", "transcription_failed"}} {
		if reply := textOf(c.server.call("transcribe_audio", map[string]any{"chat": "Ana", "messageId": c.id}, nil)); !strings.Contains(reply, c.says) {
			t.Errorf("want %s, got %s", c.says, reply)
		}
	}
	if left, err := os.ReadDir(temporary); len(left) > 0 || err != nil || requests.Load() != 2 {
		t.Errorf("%d requests; left behind: %v, %v", requests.Load(), left, err)
	}
}
