package transcribe_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/transcribe"
)

func fileWith(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "From Ana.opus")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func endpoint(t *testing.T, handler http.HandlerFunc) config.Transcribe {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return config.Transcribe{URL: server.URL + "/v1", Model: "small", Key: "s3cret", Language: "es", Timeout: 60_000}
}

func TestTheRequest(t *testing.T) {
	settings := endpoint(t, func(w http.ResponseWriter, r *http.Request) {
		file, header, err := r.FormFile("file")
		if err != nil {
			t.Error(err)
			return
		}
		sound, err := io.ReadAll(file)
		want := []any{"/v1/audio/transcriptions", "Bearer s3cret", "audio.ogg", "audio/ogg", "small", "es", samplemedia.VoiceNote, nil}
		got := []any{r.URL.Path, r.Header.Get("Authorization"), header.Filename, header.Header.Get("Content-Type"), r.FormValue("model"), r.FormValue("language"), sound, err}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
		fmt.Fprint(w, `{"text":" Hola,\n ¿qué tal?\n [BLANK_AUDIO]\n"}`)
	})
	for _, ending := range []string{"", "/", "audio/transcriptions"} {
		settings.URL += ending
		if text, err := transcribe.File(t.Context(), settings, fileWith(t, samplemedia.VoiceNote)); text != "Hola, ¿qué tal?" || err != nil {
			t.Errorf("%s gave %q, %v", settings.URL, text, err)
		}
	}
}

func TestAFailureSaysWhoseFaultItIs(t *testing.T) {
	for _, c := range []struct {
		status      int
		body, says  string
		unavailable bool
	}{
		{400, `{"error":"failed to read audio data"}`, "--convert", true},
		{401, `{"error":{"message":"Incorrect API key: s3cret"}}`, "Incorrect API key: …", true},
		{307, "", "answered 307", true},
		{429, "slow down", "slow down", true},
		{500, `{"error":"FFmpeg conversion failed."}`, "FFmpeg", false},
		{200, "<html>", "without a transcript", false},
		{200, `{"error":"busy"}`, "busy", false},
	} {
		settings := endpoint(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		_, err := transcribe.File(t.Context(), settings, fileWith(t, samplemedia.VoiceNote))
		if !strings.Contains(fmt.Sprint(err), c.says) || errors.Is(err, transcribe.ErrUnavailable) != c.unavailable {
			t.Errorf("%d %s gave: %v", c.status, c.body, err)
		}
	}
}

func TestOnlySoundsWithinTheLimitAreSent(t *testing.T) {
	settings := endpoint(t, func(http.ResponseWriter, *http.Request) { t.Error("a file was sent") })
	long := fileWith(t, samplemedia.VoiceNote)
	if err := os.Truncate(long, transcribe.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{long, fileWith(t, []byte("%PDF-1.4")), fileWith(t, nil)} {
		if _, err := transcribe.File(t.Context(), settings, file); !errors.Is(err, transcribe.ErrUnfit) {
			t.Errorf("got %v", err)
		}
	}
}
