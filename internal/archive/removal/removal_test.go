package removal

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/daypage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// A rig is an archive in which only the chat Quokka has the word quokka, anywhere.
type rig struct {
	*testing.T
	*archive.Archive
	writer      *archive.Writer
	library     *lookup.Library
	own, shared archive.File
	plan        *Plan
}

func (r *rig) same(want, got any) {
	r.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		r.Fatalf("-want +got:\n%s", diff)
	}
}

func (r *rig) must(_ any, err error) {
	r.Helper()
	r.same(nil, err)
}

func (r *rig) say(chat, text string, daysAgo int, file *archive.File) error {
	message := archive.Record{TS: r.Now().AddDate(0, 0, -daysAgo).Unix(), MsgID: text, SenderName: chat, Body: text, Extra: archive.Extra{File: file}}
	_, err := r.writer.Append(r.Context(), archive.Batch{Chat: archive.Chat{ID: fmt.Sprint(len(chat), "@g.us"), Name: chat}, Source: archive.SourceTap, Records: []archive.Record{message}})
	return err
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, Archive: archive.Open(archive.Options{Dir: t.TempDir(), Zone: time.UTC})}
	r.writer, r.library = r.NewWriter(), lookup.Open(r.Archive, access.Policy{})
	t.Cleanup(func() { r.same(nil, r.library.Close()) })
	put := func(content string) archive.File {
		file, err := r.Files.Put(t.Context(), strings.NewReader(content))
		r.same(nil, err)
		return file
	}
	r.own, r.shared = put("a quokka's picture"), put("a forwarded picture")
	r.same([]error{nil, nil, nil, nil}, []error{
		r.say("Quokka", "old quokka", 90, &r.own), r.say("Quokka", "new quokka", 0, &r.shared), r.say("Club", "hola", 60, &r.shared),
		coverage.RecordGap(t.Context(), r.Archive, "quokka", coverage.Gap{From: r.Now().Add(-time.Hour), To: r.Now(), Reason: "quokka"}),
	})
	r.must(r.Days.Rotate(t.Context()))
	r.must(daypage.RenderStale(t.Context(), r.Archive))
	r.must(r.Days.Summaries("quokka"))
	r.same(2, r.hits("quokka"))
	r.same(nil, os.WriteFile(r.Path(".cache", "search-1-without-deleted.sqlite"), []byte("quokka"), 0o600))
	group, err := r.Groups.Get("quokka")
	r.same(nil, err)
	r.plan, err = Prepare(t.Context(), r.Archive, group)
	r.same([]any{nil, 2, 1, r.own.Size, 1}, []any{err, r.plan.Messages, r.plan.Files, r.plan.Bytes, r.plan.SharedFiles})
	return r
}

func (r *rig) hits(word string) int {
	page, err := r.library.Search(r.Context(), lookup.Request{Query: word})
	r.same(nil, err)
	return len(page.Messages)
}

func (r *rig) has(file archive.File) bool {
	_, found, err := r.Files.Find(file.SHA256)
	r.same(nil, err)
	return found
}

func (r *rig) expectNoTrace() {
	r.Helper()
	r.same([]any{0, 1, false, true}, []any{r.hits("quokka"), r.hits("hola"), r.has(r.own), r.has(r.shared)})
	r.same(nil, fs.WalkDir(os.DirFS(r.Dir()), ".", func(path string, entry fs.DirEntry, err error) error {
		content := []byte(path)
		if err == nil && !entry.IsDir() && !strings.Contains(path, "quokka") {
			content, err = os.ReadFile(r.Path(path))
		}
		if bytes.Contains(bytes.ToLower(content), []byte("quokka")) {
			r.Errorf("%s still tells of the chat", path)
		}
		return err
	}))
}

func TestNothingOfAChatIsLeft(t *testing.T) {
	r := newRig(t)
	r.same(nil, r.plan.Run(t.Context()))
	r.expectNoTrace()

	// A writer that had found the file before must not point to it now, and one that knew the folder starts it anew.
	r.same(true, strings.Contains(fmt.Sprint(r.say("Club", "late", 0, &r.own)), "just removed"))
	r.same(nil, r.say("Quokka", "new quokka", 0, nil))
	r.same([]int{1, 0}, []int{r.hits("quokka"), r.hits("late")})
}

func TestAFileThatIsSharedMeanwhileStays(t *testing.T) {
	r := newRig(t)
	r.same(nil, r.say("Club", "forwarded", 0, &r.own))
	r.same(nil, r.plan.Run(t.Context()))
	r.same([]any{true, 2, "/quokka/**\n/.replaced/*/quokka/**\n"}, []any{r.has(r.own), r.plan.SharedFiles, r.plan.BackupFilter()})
}

func TestARemovalThatWasKilledIsFinished(t *testing.T) {
	r := newRig(t)
	r.same(nil, os.Rename(r.Path("quokka"), r.Path(doomedPrefix+"quokka")))
	r.same(0, r.hits("quokka"))
	slugs, err := Finish(t.Context(), r.Archive)
	r.same([]any{[]string{"quokka"}, nil}, []any{slugs, err})
	r.expectNoTrace()
}

func TestOnlyAnotherChatsDamageStopsARemoval(t *testing.T) {
	r := newRig(t)
	for _, slug := range []string{"club", "quokka"} {
		r.same(nil, os.WriteFile(r.Path(slug, "2020-01-01.ndjson.gz"), []byte("not gzip"), 0o600))
	}
	r.same(true, strings.Contains(fmt.Sprint(r.plan.Run(t.Context())), filepath.Join("club", "2020-01-01.ndjson.gz is damaged")))
	r.same([]any{2, true}, []any{r.hits("quokka"), r.has(r.own)})
	r.same([]error{nil, nil}, []error{os.Remove(r.Path("club", "2020-01-01.ndjson.gz")), r.plan.Run(t.Context())})
	r.expectNoTrace()
}

func TestOnlyAWholeNameFindsAChat(t *testing.T) {
	groups := []archive.Group{
		{Slug: "club", Identity: archive.Identity{Name: "Club", ChatIDs: []string{"1@g.us"}}},
		{Slug: "club-2", Identity: archive.Identity{Name: "Club"}},
		{Slug: "familia-ruiz", Identity: archive.Identity{Name: "Familia Ruiz 🏠"}},
	}
	for wanted, want := range map[string]string{"familia ruiz": "familia-ruiz", "club-2/": "club-2", "1@g.us": "club", "Club": "", "club": "", "Familia": "", "": ""} {
		if group, err := Find(wanted, groups); group.Slug != want || (err == nil) != (want != "") {
			t.Errorf("%q finds %q, %v", wanted, group.Slug, err)
		}
	}
}
