package transcriber_test

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/transcriber"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/samplemedia"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/transcribe"
)

func TestNotesAreTranscribedOnceAndFailuresLater(t *testing.T) {
	same := func(want, got any) {
		t.Helper()
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("-want +got:\n%s", diff)
		}
	}
	now := time.Date(2026, time.March, 19, 12, 0, 0, 0, time.UTC)
	a := archive.Open(archive.Options{Dir: t.TempDir(), Zone: time.UTC, Now: func() time.Time { return now }})
	write := func(chat string, r archive.Record) error {
		r.TS = time.Date(2026, time.March, 19, 9, 0, 0, 0, time.UTC).Unix()
		_, err := a.NewWriter().Append(t.Context(), archive.Batch{Chat: archive.Chat{ID: chat + "@g.us", Name: chat}, Source: archive.SourceTap, Records: []archive.Record{r}})
		return err
	}
	sound := func(chat, id string, content []byte, deleted bool) {
		file, err := a.Files.Put(t.Context(), bytes.NewReader(content))
		same(nil, errors.Join(err, write(chat, archive.Record{MsgID: id, Media: "audio", Deleted: deleted, Extra: archive.Extra{File: &file}})))
	}
	another := func(ending string) []byte { return slices.Concat(samplemedia.VoiceNote, []byte(ending)) }
	sound("Club", "NOTE", samplemedia.VoiceNote, false)
	sound("Family", "FORWARDED", samplemedia.VoiceNote, false)
	sound("Club", "SONG", []byte("ID3\x03\x00\x00\x00\x00\x00\x00"), false)
	sound("Club", "REGRETTED", another("regretted"), true)
	sound("Private", "HIDDEN", another("hidden"), false)

	var status, requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		// Capture goes on while the endpoint works.
		if err := write("Club", archive.Record{MsgID: fmt.Sprint("TEXT", requests.Add(1)), Body: "meanwhile"}); err != nil {
			t.Error(err)
		}
		w.WriteHeader(int(status.Load()))
		fmt.Fprint(w, `{"text":"see you at the library"}`)
	}))
	defer server.Close()
	worker := transcriber.New(a, config.Transcribe{URL: server.URL, Model: "small", Timeout: 60_000}, access.Policy{Deny: []string{"Private"}})
	round := func(answer int32, want transcriber.Report, sent int32) {
		t.Helper()
		status.Store(answer)
		before := requests.Load()
		report, err := worker.Round(t.Context(), 10)
		same([]any{want, sent, answer == 503}, []any{report, requests.Load() - before, errors.Is(err, transcribe.ErrUnavailable)})
	}
	round(503, transcriber.Report{}, 1)
	round(500, transcriber.Report{Failed: 2}, 2)
	round(200, transcriber.Report{}, 0)
	now = now.Add(time.Hour)
	round(200, transcriber.Report{Transcribed: 2}, 1)
	round(200, transcriber.Report{}, 0)
	sound("Club", "LATER", another("later"), false)
	round(200, transcriber.Report{Transcribed: 1}, 1)

	library := lookup.Open(a, access.Policy{})
	found, err := library.Search(t.Context(), lookup.Request{Query: "library"})
	same(nil, errors.Join(err, library.Close()))
	same(3, len(found.Messages))
	same(&archive.Transcript{Text: "see you at the library", Model: "small"}, found.Messages[0].Transcript)
}
