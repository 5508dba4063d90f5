package archive

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/internal/disk"
)

func rotate(t *testing.T, a *Archive) int {
	t.Helper()
	rotated, err := a.Days.Rotate(t.Context())
	must(t, err)
	return rotated
}

func TestATornLineCostsOnlyItself(t *testing.T) {
	a := newArchive(t)
	w := a.NewWriter()
	offer(t, w, club, SourceTap, said(0, "A", "Eva", "uno"))
	const torn = `{"ts":1710417601,"body":"do`
	appendForeign(t, a, "club", noonDay, torn)
	log, err := a.Days.Read("club", noonDay)
	must(t, err)
	equal(t, 1, log.Unreadable)
	equal(t, []string{"uno"}, bodies(log.Records))

	offer(t, w, club, SourceTap, said(1, "B", "Eva", "dos"))
	equal(t, Result{Unchanged: 1}, offer(t, w, club, SourceTap, said(1, "B", "Eva", "dos")))
	log, err = a.Days.Read("club", noonDay)
	must(t, err)
	equal(t, 0, log.Unreadable)
	equal(t, []string{"uno", "dos"}, bodies(log.Records))
	kept, err := os.ReadFile(a.Days.path("club", noonDay, tornSuffix))
	must(t, err)
	equal(t, torn+"\n", string(kept))
}

func TestDeletedMessagesCanBeHidden(t *testing.T) {
	a := newArchive(t)
	reply := func(id, to, quoted string) Record {
		return with(said(5, id, "Teo", "re"), func(r *Record) { r.ReplyTo = &Quote{MsgID: to, Body: quoted} })
	}
	offer(t, a.NewWriter(), club, SourceTap, said(0, "A", "Eva", "secreto"), said(1, "B", "Eva", "hola"),
		reply("C", "A", "secreto"), reply("D", "B", "hola"), with(said(0, "A", "Eva", ""), deleted))
	equal(t, []string{"secreto", "hola", "re", "re"}, bodies(readAll(t, a, "club")))
	shown := readAll(t, Open(Options{Dir: a.Dir(), Zone: time.UTC, HideDeleted: true}), "club")
	equal(t, []string{"hola", "re", "re"}, bodies(shown))
	equal(t, []string{"", "hola"}, []string{shown[1].ReplyTo.Body, shown[2].ReplyTo.Body})
}

func TestRotationAndLateWriters(t *testing.T) {
	a := Open(Options{Dir: t.TempDir(), Zone: time.UTC, Now: func() time.Time { return time.Unix(noon, 0).AddDate(0, 0, 31) }})
	w := a.NewWriter()
	offer(t, w, club, SourceTap, said(0, "A", "Eva", "uno"), said(24*3600, "B", "Eva", "thirty days old"))
	plainPath := a.Days.path("club", noonDay, plainSuffix)
	original, err := os.ReadFile(plainPath)
	must(t, err)
	leftover := a.Path("club", ".2024-03-14.ndjson.gz123")
	must(t, os.WriteFile(leftover, nil, disk.FileMode))
	equal(t, 1, rotate(t, a))
	for _, gone := range []string{plainPath, leftover} {
		_, err = os.Stat(gone)
		equal(t, true, os.IsNotExist(err))
	}
	equal(t, 0, rotate(t, a))

	must(t, os.WriteFile(plainPath, original, disk.FileMode)) // As if it had been killed before the removal.
	equal(t, Result{Revised: 1, Added: 1}, offer(t, w, club, SourceTap, with(said(0, "A", "Eva", "UNO"), edited), said(1, "C", "Eva", "late")))
	want := []string{"UNO", "late", "thirty days old"}
	equal(t, want, bodies(readAll(t, a, "club")))
	equal(t, 1, rotate(t, a))
	equal(t, want, bodies(readAll(t, a, "club")))
	equal(t, Result{Unchanged: 1}, offer(t, w, club, SourceTap, said(1, "C", "Eva", "late")))
	packed, err := unpack(a.Days.path("club", noonDay, gzipSuffix))
	must(t, err)
	equal(t, true, bytes.HasPrefix(packed, original))
	equal(t, 3, bytes.Count(packed, []byte("\n")))
}

func TestADamagedGzipIsNamedAndNeverOverwritten(t *testing.T) {
	a := newArchive(t)
	offer(t, a.NewWriter(), club, SourceTap, said(0, "A", "Eva", "uno"))
	path := a.Days.path("club", noonDay, gzipSuffix)
	must(t, os.WriteFile(path, []byte("junk"), disk.FileMode))
	_, err := a.Days.Read("club", noonDay)
	mentions(t, err, path+" is damaged")
	_, err = a.Days.Rotate(t.Context())
	mentions(t, err, path+" is damaged")
	content, err := os.ReadFile(path)
	must(t, err)
	equal(t, "junk", string(content))
}

func mentions(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v, want one with %q", err, part)
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	a := newArchive(t)
	must(t, disk.Replace(a.Path("club", groupFile), []byte(`{"version": 2}`)))
	_, err := a.Groups.List()
	mentions(t, err, "upgrade")
}

func TestAnotherProcessNeedNotListAFolderAgain(t *testing.T) {
	a := newArchive(t)
	offer(t, a.NewWriter(), club, SourceTap, said(0, "A", "Eva", "uno"))
	last := func() Day {
		group, err := Open(a.options).Groups.Get("club")
		must(t, err)
		return group.Last
	}
	earlier := time.Now().Add(-time.Hour)
	must(t, os.Chtimes(a.Path("club"), earlier, earlier))
	equal(t, noonDay, last())
	appendForeign(t, a, "club", noonDay.Add(1), foreignLine)
	must(t, os.Chtimes(a.Path("club"), earlier, earlier))
	equal(t, noonDay, last()) // Only a listing could have seen the new file.
	appendForeign(t, a, "club", noonDay.Add(2), foreignLine)
	equal(t, noonDay.Add(2), last())
}

func FuzzDayFile(f *testing.F) {
	f.Add([]byte(foreignLine + foreignLine[:40]))
	f.Add([]byte(`{"ts":1,"rev":2,"localId":"a","replyTo":{"body":"x"},"reactions":[{"emoji":"x","count":1}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		scanLines(content, func(record *Record, _, _ int) {
			encoded, err := record.MarshalJSON()
			must(t, err)
			var again Record
			must(t, again.UnmarshalJSON(encoded))
			if again.ID() != record.ID() || again.Body != record.Body {
				t.Fatalf("%+v came back as %+v", record, again)
			}
		})
	})
}

func TestADamagedDayFailsOnlyTheReadsThatNeedIt(t *testing.T) {
	a := newArchive(t)
	offer(t, a.NewWriter(), club, SourceTap, said(-24*3600, "A", "Eva", "before"), said(24*3600, "B", "Eva", "after"))
	must(t, os.WriteFile(a.Days.path("club", noonDay, gzipSuffix), []byte("junk"), disk.FileMode))
	read := func(period Period) (texts []string) {
		for record, err := range a.Read("club", period) {
			if errors.Is(err, errDamaged) {
				return append(texts, "damaged")
			}
			must(t, err)
			texts = append(texts, record.Body)
		}
		return texts
	}
	equal(t, []string{"before"}, read(noonDay.Add(-1).Period(time.UTC)))
	equal(t, []string{"after"}, read(noonDay.Add(1).Period(time.UTC)))
	equal(t, []string{"damaged"}, read(noonDay.Period(time.UTC)))
	equal(t, []string{"damaged"}, read(Period{Since: noonDay.Add(1).Start(time.UTC).Add(-time.Second)}))
	equal(t, []string{"before", "damaged"}, read(Period{}))
}

func TestAGroupFileMayStartWithAByteOrderMark(t *testing.T) {
	a := newArchive(t)
	must(t, disk.Replace(a.Path("club", groupFile), []byte("\uFEFF"+`{"version": 1, "name": "Peña"}`)))
	equal(t, map[string]string{"club": "Peña"}, slugsByName(t, a))
}
