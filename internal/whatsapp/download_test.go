package whatsapp_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

func (w *world) original(chat, id string) standin.Message {
	messages, err := w.Messages(w.ctx, chat)
	w.must(err)
	for _, message := range messages {
		if message.ID == id {
			return message
		}
	}
	w.Fatalf("no message %s", id)
	return standin.Message{}
}

func (w *world) sameBytes(saved whatsapp.Download, file *standin.File) {
	w.Helper()
	want, err := file.SHA256()
	w.must(err)
	got, err := standin.File{Path: saved.Path}.SHA256()
	w.must(err)
	w.equal(got, want)
}

func TestDownloadsEqualTheOriginals(t *testing.T) {
	inBothGenerations(t, func(t *testing.T, generation string) {
		kinds := []standin.Message{
			{ID: "IMAGE", Kind: standin.KindImage, Text: "foto"},
			{ID: "UNFETCHED", Kind: standin.KindImage, Media: standin.MediaUnfetched},
			{ID: "VIDEO", Kind: standin.KindVideo},
			{ID: "VOICE", Kind: standin.KindVoice},
			{ID: "AUDIO", Kind: standin.KindAudio, FromMe: true},
			{ID: "STICKER", Kind: standin.KindSticker},
			{ID: "SHEET", Kind: standin.KindDocument, File: &standin.File{Name: "gastos.xlsx", Seed: 1, Size: 2<<20 + 17}},
			{ID: "CSV", Kind: standin.KindDocument, Text: "datos", File: &standin.File{Name: "datos.csv", Data: []byte("a,b")}},
			{ID: "BARE", Kind: standin.KindDocument, File: &standin.File{Name: "LEEME", Data: []byte("hola")}},
			{ID: "NEW-STICKER", Kind: standin.KindSticker, Media: standin.MediaUnfetched},
			{ID: "PDF", Kind: standin.KindDocument, File: &standin.File{Name: "uno.pdf", Data: standin.PDF("uno")}},
			{ID: "PDF2", Kind: standin.KindDocument, File: &standin.File{Name: "dos.pdf", Data: standin.PDF("dos")}},
		}
		messages := append([]standin.Message{}, kinds...)
		for range 55 {
			messages = append(messages, standin.Message{Text: "relleno"})
		}
		w := enter(t, standin.Scenario{
			Generation: generation, OpenChat: "Ana", Chats: []standin.Chat{{Name: "Ana", Messages: messages}},
			Faults: standin.Faults{PreloadViewer: generation == standin.Older},
		})
		rows := w.newClient(onRows)
		for _, kind := range kinds {
			var downloads []whatsapp.Download
			for source, client := range map[store.Source]*whatsapp.Client{store.FromRows: rows, store.FromStore: w.client} {
				saved, err := client.Download(w.ctx, to("Ana"), kind.ID, 0, t.TempDir())
				if err != nil {
					t.Fatalf("%s from the %s: %v", kind.ID, source, err)
				}
				w.sameBytes(saved, w.original("Ana", kind.ID).File)
				w.equal(saved.Source, source)
				saved.Path, saved.Source = filepath.Base(saved.Path), ""
				downloads = append(downloads, saved)
			}
			w.equal(downloads[0], downloads[1])
		}
		truth := w.truth()
		w.equal(len(truth.Did(standin.ActionViewPDF)), 2)
		// Closing the viewer left the chat open.
		w.equal(truth.OpenChat, truth.Chat("Ana").ID)
	})
}

func TestAFileNameCannotLeaveTheFolderOrOverwrite(t *testing.T) {
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", Messages: []standin.Message{
		{ID: "EVIL", Kind: standin.KindDocument, File: &standin.File{Name: "../../.bashrc", Data: []byte("x")}},
	}}}})
	dir := filepath.Join(t.TempDir(), "a", "b")
	for _, want := range []string{"_.._.bashrc", "_.._ (2).bashrc"} {
		saved, err := w.client.Download(w.ctx, to("Ana"), "EVIL", 0, dir)
		w.must(err)
		w.equal(saved.Path, filepath.Join(dir, want))
		info, err := os.Stat(saved.Path)
		w.must(err)
		w.equal(info.Mode().Perm(), os.FileMode(0o600))
	}
}

func TestAlbumsAndFilesThatNeverCome(t *testing.T) {
	w := enter(t, standin.Demo(), "WAIT_MEDIA_MS=2500", onRows)
	const chat = "Familia 🏡"
	album := w.original(chat, "FAM-ALBUM")
	saved, err := w.newClient(onRows).Download(w.ctx, to(chat), album.DataID, 2, t.TempDir())
	w.must(err)
	w.sameBytes(saved, album.Album[2].File)
	for id, key := range map[string]failure.Key{
		"FAM-BLURRED": failure.MediaNotLoaded, "FAM-PENDING": failure.MediaNotLoaded, "FAM-POLL": failure.MediaUnsupported, "NONE": failure.MessageNotFound,
	} {
		dir := t.TempDir()
		_, err := w.client.Download(w.ctx, to(chat), id, 0, dir)
		w.fails(err, key)
		left, err := os.ReadDir(dir)
		w.must(err)
		w.equal(len(left), 0)
	}
}

func TestARecycledIDNeverFetchesAnotherFile(t *testing.T) {
	messages := standin.History(260, standin.Demo().Chats[0].Messages[0].Time)
	for i := 10; i < len(messages); i += 10 {
		messages[i].Kind, messages[i].Text, messages[i].File = standin.KindDocument, "", &standin.File{Name: "informe.csv", Seed: uint64(i), Size: 100}
	}
	w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", Messages: messages}}, Faults: standin.Faults{RecycleIDs: true}}, onRows)
	read, err := w.client.Read(w.ctx, to("Ana"), 240, nil)
	w.must(err)
	saved, err := w.newClient().Download(w.ctx, to("Ana"), read.Messages[100].ID, 0, t.TempDir())
	w.must(err)
	w.sameBytes(saved, messages[120].File)
}
