package archive

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// noon is 2024-03-14 12:00:00 UTC.
const (
	noon        = 1710417600
	noonDay Day = "2024-03-14"
)

var club = Chat{ID: "1@g.us", Name: "Club"}

func newArchive(t *testing.T) *Archive {
	return Open(Options{Dir: filepath.Join(t.TempDir(), "archive"), Zone: time.UTC})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

func offer(t *testing.T, w *Writer, chat Chat, source Source, records ...Record) Result {
	t.Helper()
	result, err := w.Append(t.Context(), Batch{Chat: chat, Source: source, Records: records})
	must(t, err)
	return result
}

func readAll(t testing.TB, a *Archive, slug string) []Record {
	t.Helper()
	var records []Record
	for record, err := range a.Read(slug, Period{}) {
		must(t, err)
		records = append(records, record)
	}
	return records
}

func bodies(records []Record) []string {
	texts := []string{}
	for _, record := range records {
		texts = append(texts, record.Body)
	}
	return texts
}

func said(second int64, id, sender, body string) Record {
	return Record{TS: noon + second, MsgID: id, SenderName: sender, Body: body}
}

func TestALineHasTheNineFieldsWithNullForWhatIsUnknown(t *testing.T) {
	a := newArchive(t)
	offer(t, a.NewWriter(), club, SourceTap, said(0, "A", "Eva", "<b>hola</b>\n\x1b\u009b"))
	content, err := os.ReadFile(a.Path("club", "2024-03-14.ndjson"))
	must(t, err)
	equal(t, `{"ts":1710417600,"chatId":"1@g.us","groupName":"Club","senderId":null,"senderName":"Eva",`+
		`"body":"<b>hola</b>\n\u001b\u009b","media":null,"fromMe":null,"msgId":"A","source":"tap"}`+"\n", string(content))
}

func TestRevisionsAreFolded(t *testing.T) {
	a := newArchive(t)
	w := a.NewWriter()
	edit := said(0, "A", "Eva", "adiós")
	edit.Edited = true
	equal(t, Result{Added: 2, Revised: 1, Unchanged: 1}, offer(t, w, club, SourceTap,
		said(5, "B", "Teo", "ok"), said(0, "A", "Eva", "hola"), said(5, "B", "Teo", "ok"), edit))
	equal(t, Result{Unchanged: 2}, offer(t, a.NewWriter(), club, SourceTap, edit, said(0, "A", "Eva", "hola")))
	equal(t, []string{"adiós", "ok"}, bodies(readAll(t, a, "club")))
	log, err := a.Days.Read("club", noonDay)
	must(t, err)
	equal(t, 1, log.Records[0].Rev)
}
