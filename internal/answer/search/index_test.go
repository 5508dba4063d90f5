package search_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/ncruces/go-sqlite3"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/progress"
)

var say = lookuptest.Say

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type testIndex struct {
	*search.Index
	archive *archive.Archive
}

func open(t testing.TB, source *archive.Archive) testIndex {
	index := testIndex{search.New(source), source}
	t.Cleanup(func() { must(t, index.Close()) })
	return index
}

func tryFind(ctx context.Context, index testIndex, filter search.Filter) (hits []search.Hit, _ error) {
	groups, err := index.archive.Groups.List()
	if err != nil {
		return nil, err
	}
	var slugs []string
	for _, group := range groups {
		slugs = append(slugs, group.Slug)
	}
	err = index.Use(ctx, slugs, func(view *search.View) error {
		hits = nil
		return view.Find(filter, func(hit search.Hit) bool {
			hits = append(hits, hit)
			return true
		})
	})
	return hits, err
}

func find(t testing.TB, index testIndex, filter search.Filter) []search.Hit {
	t.Helper()
	hits, err := tryFind(t.Context(), index, filter)
	must(t, err)
	return hits
}

func expect(t *testing.T, index testIndex, query string, want ...string) {
	t.Helper()
	var got []string
	for _, hit := range find(t, index, search.Filter{Query: search.ParseQuery(query)}) {
		got = append(got, hit.Body)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", query, diff)
	}
}

func indexPath(f *lookuptest.Fixture) string {
	return filepath.Join(f.Dir(), archive.CacheFolder, "search-2.sqlite")
}

func TestIndexFollowsTheFiles(t *testing.T) {
	f := lookuptest.New(t)
	index := open(t, f.Archive)
	first := say("18 10:00", "Ana", "pan uno")
	first.MsgID = "A"
	f.Add("a", "A", first, say("18 10:00", "Ana", "pan dos"))
	expect(t, index, "pan", "pan uno", "pan dos")

	f.Add("a", "A", say("18 10:00", "Ana", "pan tres"), say("02 10:00", "Ana", "pan viejo"))
	expect(t, index, "pan", "pan viejo", "pan uno", "pan dos", "pan tres")

	first.Body, first.Rev = "pan editado", 1
	f.Add("a", "A", first)
	expect(t, index, "uno")
	expect(t, index, "pan", "pan viejo", "pan editado", "pan dos", "pan tres")

	early := say("18 10:00", "Ana", "sal")
	early.Before = "A"
	f.Add("a", "A", early)
	if hits := find(t, index, search.Filter{}); len(hits) != 5 || hits[1].Body != "sal" || hits[2].Body != "pan editado" {
		t.Fatalf("a message that came late is not in its place: %+v", hits)
	}

	must(t, os.Mkdir(filepath.Join(f.Dir(), "b"), 0o700))
	expect(t, index, "nuevo")
	f.Add("b", "B", say("17 10:00", "Teo", "pan nuevo"))
	expect(t, index, "nuevo", "pan nuevo")

	must(t, os.Remove(filepath.Join(f.Dir(), "a", "2026-03-18.ndjson")))
	expect(t, index, "pan", "pan viejo", "pan nuevo")
	must(t, os.RemoveAll(filepath.Join(f.Dir(), "a")))
	expect(t, index, "pan", "pan nuevo")

	must(t, os.RemoveAll(f.Dir()))
	f.Add("b", "B", say("17 10:00", "Teo", "pan restaurado"))
	expect(t, index, "pan", "pan restaurado")
	f.Add("b", "B", say("17 11:00", "Teo", "pan final"))
	expect(t, open(t, f.Archive), "pan", "pan restaurado", "pan final")
	expect(t, index, "pan", "pan restaurado", "pan final")
}

func TestHitsEqualTheFilesRecords(t *testing.T) {
	f := lookuptest.Sample(t)
	_, err := f.NewWriter().Append(t.Context(), archive.Batch{Chat: archive.Chat{Name: "Import"}, Source: archive.SourceImport, Records: []archive.Record{
		{TS: 1_700_000_000, SenderName: "Eva", Body: "a\x00b", Media: "document", Filename: "Plan anual.pdf", Forwarded: true, Edited: true, Deleted: true},
	}})
	must(t, err)
	index := open(t, f.Archive)
	groups, err := f.Groups.List()
	must(t, err)
	for _, group := range groups {
		var want, got []archive.Record
		for record, err := range f.Read(group.Slug, archive.Period{}) {
			must(t, err)
			want = append(want, record)
		}
		for _, hit := range find(t, index, search.Filter{Slug: group.Slug}) {
			got = append(got, hit.Record)
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(archive.Record{}, "ChatID", "GroupName", "Source", "Rev")); diff != "" || len(got) == 0 {
			t.Errorf("%s (-files +index):\n%s", group.Slug, diff)
		}
	}
	expect(t, index, "anual.pdf", "a\x00b")
}

func TestDeletedMessagesFollowTheSetting(t *testing.T) {
	f := lookuptest.New(t)
	regret := say("18 10:00", "Ana", "secreto")
	regret.Deleted = true
	f.Add("a", "A", regret)
	expect(t, open(t, f.Archive), "secreto", "secreto")
	expect(t, open(t, archive.Open(archive.Options{Dir: f.Dir(), HideDeleted: true})), "secreto")
}

func TestDamagedIndexRebuildsItself(t *testing.T) {
	rewrite := func(change func([]byte) []byte) func(string) error {
		return func(path string) error {
			content, err := os.ReadFile(path)
			return errors.Join(err, os.WriteFile(path, change(content), 0o600))
		}
	}
	for name, damage := range map[string]func(string) error{
		"deleted":     os.Remove,
		"emptied":     rewrite(func([]byte) []byte { return nil }),
		"overwritten": rewrite(func(b []byte) []byte { return bytes.Repeat([]byte("junk"), len(b)/4) }),
		"cut short":   rewrite(func(b []byte) []byte { return b[:len(b)/2+100] }),
		"one word":    rewrite(func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("postre"), []byte("pastel")) }),
		"other tables": func(path string) error {
			conn, err := sqlite3.Open(path)
			return errors.Join(err, conn.Exec(`DROP TABLE IF EXISTS senders`), conn.Close())
		},
		"header": rewrite(func(b []byte) []byte { return slices.Concat(b[:18], []byte{9, 9}, b[20:]) }),
	} {
		t.Run(name, func(t *testing.T) {
			f := lookuptest.Sample(t)
			running, other := open(t, f.Archive), open(t, f.Archive)
			expect(t, running, "postre", "Yo hago el postre")
			expect(t, other, "postre", "Yo hago el postre")
			must(t, damage(indexPath(f)))
			expect(t, running, "postre", "Yo hago el postre")
			must(t, damage(indexPath(f)))
			expect(t, open(t, f.Archive), "postre", "Yo hago el postre")
			f.Add("familia", lookuptest.Family, say("18 19:00", "Ana", "sin postre"))
			expect(t, other, "postre", "Yo hago el postre", "sin postre")
			expect(t, running, "postre", "Yo hago el postre", "sin postre")
		})
	}
}

func TestCancelledBuildIsFinishedLater(t *testing.T) {
	f := lookuptest.Sample(t)
	index := open(t, f.Archive)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := tryFind(progress.Listen(ctx, func(update progress.Update) {
		if update.Done == 3 {
			cancel()
		}
	}), index, search.Filter{})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancellation", err)
	}
	expect(t, index, "postre", "Yo hago el postre")
	if info, err := os.Stat(indexPath(f)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the index is not private: %v, %v", info, err)
	}
}

// Each index has a connection and file locks of its own, as a process has.
func TestWritersShareOneIndex(t *testing.T) {
	const workers, each = 4, 10
	f := lookuptest.New(t)
	var running sync.WaitGroup
	for worker := range workers {
		source := archive.Open(archive.Options{Dir: f.Dir(), Zone: lookuptest.Zone})
		index, writer := open(t, source), source.NewWriter()
		running.Go(func() {
			for i := range each {
				record := say("18 10:00", "Ana", fmt.Sprintf("hola w%dn%d", worker, i))
				record.MsgID = record.Body
				_, err := writer.Append(t.Context(), archive.Batch{Chat: archive.Chat{ID: "1@g.us", Name: "A"}, Source: archive.SourceTap, Records: []archive.Record{record}})
				hits, findErr := tryFind(t.Context(), index, search.Filter{Query: search.ParseQuery(record.Body)})
				if err = errors.Join(err, findErr); err != nil || len(hits) != 1 {
					t.Errorf("%s: %d hits, %v", record.Body, len(hits), err)
				}
			}
		})
	}
	running.Wait()
	if hits := find(t, open(t, f.Archive), search.Filter{Query: search.ParseQuery("hola")}); len(hits) != workers*each {
		t.Errorf("%d hits, want %d", len(hits), workers*each)
	}
}

func TestAnErrorThatIsNoDamageKeepsTheIndex(t *testing.T) {
	f := lookuptest.Sample(t)
	index := open(t, f.Archive)
	expect(t, index, "postre", "Yo hago el postre")
	before, err := os.ReadFile(indexPath(f))
	must(t, err)
	for _, cause := range []error{sqlite3.FULL, sqlite3.ERROR, sqlite3.CONSTRAINT, sqlite3.READONLY, sqlite3.IOERR_WRITE, sqlite3.NOMEM} {
		if err := index.Use(t.Context(), []string{"familia"}, func(*search.View) error { return cause }); !errors.Is(err, cause) {
			t.Errorf("got %v, want %v", err, cause)
		}
		if after, err := os.ReadFile(indexPath(f)); err != nil || !bytes.Equal(before, after) {
			t.Fatalf("%v cost the index (%v)", cause, err)
		}
	}
}

func TestAnEarlierReleasesIndexIsReplaced(t *testing.T) {
	f := lookuptest.Sample(t)
	earlier := filepath.Join(f.Dir(), archive.CacheFolder, "search-1.sqlite")
	must(t, errors.Join(os.MkdirAll(filepath.Dir(earlier), 0o700), os.WriteFile(earlier, []byte("SQLite format 3"), 0o600)))
	expect(t, open(t, f.Archive), "postres", "Yo hago el postre")
	if _, err := os.Stat(earlier); err == nil {
		t.Error("the earlier index is still there")
	}
}
