package whatsapp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/config"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/store"
)

func TestAChatsFilesAreSavedOnceAndNoChatOpens(t *testing.T) {
	const day = 24 * 60
	paper := func(id, media string, daysAgo int) standin.Message {
		return standin.Message{ID: id, Kind: standin.KindDocument, Media: media, MinutesAgo: daysAgo * day, File: &standin.File{Name: "factura.bin"}}
	}
	album := standin.Message{ID: "ALBUM", Kind: standin.KindAlbum, MinutesAgo: 3 * day}
	for i := range 9 {
		album.Album = append(album.Album, standin.Message{ID: fmt.Sprint("P", i)})
	}
	w := enter(t, standin.Scenario{Faults: standin.Faults{MediaDelayMs: standin.NoDelay}, Chats: []standin.Chat{
		{Name: "Ana", Unread: 1, Top: standin.TopPhoneOffer, Messages: []standin.Message{
			paper("BEFORE", "", 9), paper("A", "", 6), paper("OLD", standin.MediaOnPhone, 6), paper("EXPIRED", standin.MediaExpired, 5),
			paper("DAMAGED", standin.MediaDamaged, 5), {ID: "ONCE", Kind: standin.KindImage, Media: standin.MediaViewOnce, MinutesAgo: 4 * day},
			{Kind: standin.KindVoice, MinutesAgo: 4 * day}, album, paper("AFTER", "", 1),
		}},
		{Name: "Secret", Locked: true, Messages: []standin.Message{paper("LOCKED", "", 1)}},
		{Name: "Doctor", Messages: []standin.Message{paper("DENIED", "", 1)}},
	}}, "DENY_CHATS=Doctor")
	dir := t.TempDir()
	choice := whatsapp.FileChoice{
		Since: time.Now().AddDate(0, 0, -7), Until: time.Now().AddDate(0, 0, -2), Kinds: config.FileKinds{"document", "image"}, Dir: func(string) string { return dir },
	}
	fetched := 0
	expect := func(want string, fetches int) whatsapp.Downloads {
		t.Helper()
		result, err := w.client.DownloadAll(w.ctx, to("Ana"), choice)
		w.must(err)
		states := map[whatsapp.FileState][]string{}
		for _, file := range result.Files {
			states[file.State] = append(states[file.State], file.MessageID)
		}
		fetched += fetches
		w.equal(fmt.Sprint(states, len(w.truth().Did(standin.ActionFetch))), fmt.Sprint(want, " ", fetched))
		return result
	}
	const pictures, never = "P0 P1 P2 P3 P4 P5 P6 P7 P8", "expired:[EXPIRED] failed:[DAMAGED]"
	first := expect("map["+never+" saved:[A OLD "+pictures+"] unavailable:[ONCE]]", 14)
	w.equal([]any{first.Files[1].Path, first.MoreOnPhone}, []any{filepath.Join(dir, "factura (2).bin"), false})
	w.must(os.Rename(first.Files[0].Path, filepath.Join(dir, "renamed")))
	// Only the expired one is asked for again. The page has kept the damaged one.
	expect("map[already-there:[A OLD "+pictures+"] "+never+" unavailable:[ONCE]]", 1)

	dir, choice.MessageID = t.TempDir(), "P4"
	expect("map[saved:["+pictures+"]]", 0)
	choice.MessageID, choice.Since, choice.Kinds = "", time.Time{}, config.FileKinds{"sticker"}
	w.equal(expect("map[]", 0).MoreOnPhone, true)

	sent := w.original("Ana", "ALBUM")
	for id, index := range map[string]int{sent.DataID: 8, "P0": 8, "P8": 0} {
		saved, err := w.client.Download(w.ctx, to("Ana"), id, index, t.TempDir())
		w.must(err)
		w.sameBytes(saved, sent.Album[8].File)
		w.equal(saved.Album, 9)
	}
	for id, key := range map[string]failure.Key{"EXPIRED": failure.MediaNotLoaded, "ONCE": failure.MediaUnsupported, "DENIED": failure.MessageNotFound} {
		_, err := w.client.Download(w.ctx, to("Ana"), id, 0, dir)
		w.fails(err, key)
	}
	for chat, key := range map[string]failure.Key{"Secret": failure.ChatNotFound, "Doctor": failure.NotAllowed} {
		_, err := w.client.DownloadAll(w.ctx, to(chat), choice)
		w.fails(err, key)
	}
	truth := w.truth()
	w.equal([]int{len(truth.Did(standin.ActionOpen)), truth.Chat("Ana").Unread}, []int{0, 1})
}

func TestASlowFileComesWithTheNextCall(t *testing.T) {
	w := enter(t, standin.Scenario{
		Faults: standin.Faults{MediaDelayMs: 3000}, Chats: []standin.Chat{{Name: "Ana", Messages: []standin.Message{{ID: "SLOW", Kind: standin.KindVideo}}}},
	}, "WAIT_MEDIA_MS=500")
	_, err := w.client.Download(w.ctx, to("Ana"), "SLOW", 0, t.TempDir())
	w.fails(err, failure.MediaNotLoaded)
	_, err = w.newClient().Download(w.ctx, to("Ana"), "SLOW", 0, t.TempDir())
	w.must(err)
	w.equal(len(w.truth().Did(standin.ActionFetch)), 1)
}

func TestWithoutAPartOfTheStoreTheRowGivesTheFile(t *testing.T) {
	w := enter(t, standin.Scenario{OpenChat: "Ana", Chats: []standin.Chat{{Name: "Ana", Messages: []standin.Message{
		{ID: "ALBUM", Kind: standin.KindAlbum, Album: []standin.Message{{}, {}, {ID: "THIRD"}, {}}}, {Text: "hola"}, {ID: "PHOTO", Kind: standin.KindImage},
	}}}})
	for _, missing := range []string{
		"WAWebDownloadManager", "WAWebDownloadManager.downloadManager.downloadAndMaybeDecrypt", "WAWebDBMsgUtils", "WAWebDBMessageFindLocal.msgFindAfter",
	} {
		w.must(w.SetFaults(w.ctx, standin.Faults{Missing: []string{missing}}))
		saved, err := w.client.Download(w.ctx, to("Ana"), "PHOTO", 0, t.TempDir())
		w.must(err)
		w.sameBytes(saved, w.original("Ana", "PHOTO").File)
		w.equal(saved.Source, store.FromRows)
	}
	saved, err := w.client.Download(w.ctx, to("Ana"), "THIRD", 0, t.TempDir())
	w.must(err)
	w.sameBytes(saved, w.original("Ana", "ALBUM").Album[2].File)
}
