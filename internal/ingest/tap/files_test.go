package tap_test

import (
	"encoding/hex"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/attachments"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin/standintest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

// awaitFiles waits until exactly these messages say what became of their files.
func (r *rig) awaitFiles(slug string, want map[string]archive.FileState) {
	r.Helper()
	eventually(r.T, func() string {
		got := map[string]archive.FileState{}
		for _, record := range r.records(slug) {
			if record.File != nil {
				got[record.MsgID] = record.File.State
			}
		}
		return cmp.Diff(want, got)
	})
}

// checkKeptFiles compares each file that a record points to with the one that was sent, and counts them.
func (r *rig) checkKeptFiles(chat, slug string) (kept int) {
	r.Helper()
	messages, err := browser.Messages(r.Context(), chat)
	must(r.T, err)
	sent := map[string]*standin.File{}
	for _, message := range messages {
		sent[message.ID] = message.File
	}
	for _, record := range r.records(slug) {
		if !record.File.Kept() {
			continue
		}
		path, err := r.Archive.Files.Path(record.File.SHA256)
		must(r.T, err)
		got, err := standin.File{Path: path}.SHA256()
		must(r.T, err)
		if want := sent[record.MsgID]; got != hex.EncodeToString(want.Digest) || got != record.File.SHA256 || record.File.Size != want.Size {
			r.Fatalf("%s has the file %+v, whose digest is %s", record.MsgID, record.File, got)
		}
		kept++
	}
	return kept
}

func TestTheChosenKindsOfFileAreKept(t *testing.T) {
	paper := func(id, media string, size int64) standin.Message {
		return standin.Message{ID: id, Kind: standin.KindDocument, Media: media, File: &standin.File{Name: "a.bin", Size: size}}
	}
	same := &standin.File{Name: "same.txt", Data: []byte("same")}
	r := newRig(t, standin.Scenario{Faults: standin.Faults{MediaDelayMs: standin.NoDelay, MediaUnreachable: true}, Chats: []standin.Chat{
		{Name: "Club", Group: true, Messages: []standin.Message{
			paper("LARGE", "", 20_001), paper("EXPIRED", standin.MediaOnPhone, 10),
			{ID: "SAME", Kind: standin.KindDocument, File: same}, {ID: "FORWARDED", Kind: standin.KindDocument, File: same},
			{ID: "VOICE", Kind: standin.KindVoice}, {ID: "ONCE", Kind: standin.KindVoice, Media: standin.MediaViewOnce},
			{ID: "SONG", Kind: standin.KindAudio}, {ID: "PHOTO", Kind: standin.KindImage},
		}},
		{Name: "Ana", Messages: []standin.Message{paper("DIRECT", "", 10)}},
	}}, archive.Selection{})
	r.DirectChats, r.Files = true, attachments.Options{Kinds: config.FileKinds{"voice", "document"}, MaxBytes: 20_000}
	r.start()
	want := map[string]archive.FileState{"LARGE": archive.FileTooLarge, "ONCE": archive.FileViewOnce}
	r.awaitFiles("club", want)

	// What could not be fetched outlives the process and the page.
	must(t, r.stop())
	must(t, browser.SetFaults(t.Context(), standin.Faults{MediaDelayMs: standin.NoDelay}))
	must(t, browser.Reload(t.Context()))
	before := len(standintest.Truth(t, browser).Actions)
	r.start()
	r.receive("Club", paper("NEW", "", 20_000))
	want["EXPIRED"], want["SAME"], want["FORWARDED"], want["VOICE"], want["NEW"] = archive.FileExpired, archive.FileKept, archive.FileKept, archive.FileKept, archive.FileKept
	r.awaitFiles("club", want)
	r.awaitBackfill()
	did := map[string]bool{}
	for _, action := range standintest.Truth(t, browser).Actions[before:] {
		did[action.Kind+" "+action.MessageID] = true
	}
	if diff := cmp.Diff(map[string]bool{"fetch EXPIRED": true, "fetch SAME": true, "fetch VOICE": true, "fetch NEW": true}, did); diff != "" {
		t.Error(diff)
	}

	// A kind that is added later is fetched for the past too.
	must(t, r.stop())
	r.Files.Kinds = append(r.Files.Kinds, "image")
	r.start()
	want["PHOTO"] = archive.FileKept
	r.awaitFiles("club", want)
	r.checkKeptFiles("Club", "club")

	r.receive("Club", paper("STUCK", standin.MediaPending, 10))
	r.receive("Club", paper("BEHIND", "", 10))
	want["BEHIND"] = archive.FileKept
	began := time.Now()
	if r.awaitFiles("club", want); time.Since(began) > store.TimeFor(0)/2 {
		t.Error("a file waited for one that never comes")
	}
}
