package record_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/daypage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record/recordtest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

// leftOut lists the fields that each part drops on purpose. Every other field,
// including one that is added later, must make a difference there.
var leftOut = map[string][]string{
	"page":   {"ChatID", "GroupName", "Rev", "Source", "LocalID", "MsgID", "ReplyTo.MsgID", "Extra.Mentions", "Extra.Notice", "Extra.Poll.Multiple", "Pending", "AsOf", "Before"},
	"answer": {"ChatID", "GroupName", "Rev", "Source", "LocalID", "Pending", "AsOf", "Before"},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func base() record.Record {
	return record.Record{TS: lookuptest.At("18 10:00").Unix(), MsgID: "A", ReplyTo: &record.Quote{}, Reactions: []record.Reaction{{Emoji: "👍", Count: 1}}}
}

// shown returns what each reader makes of a record.
func shown(t *testing.T, f *lookuptest.Fixture, library *lookup.Library, r record.Record) (page, fromFiles, fromIndex string) {
	must(t, os.RemoveAll(f.Path("club")))
	f.Add("club", "Club", r)
	// Two files of one size may otherwise get the same time too, and pass for unchanged.
	must(t, os.Chtimes(f.Path("club", "2026-03-18.ndjson"), time.Time{}, time.Now()))
	pages, err := daypage.RenderStale(t.Context(), f.Archive)
	must(t, err)
	content, err := os.ReadFile(pages[0])
	must(t, err)
	answer := func(request lookup.Request) string {
		found, err := library.Read(t.Context(), request)
		must(t, err)
		encoded, err := json.Marshal(found.Messages)
		must(t, err)
		return string(encoded)
	}
	return string(content), answer(lookup.Request{}), answer(lookup.Request{Latest: true})
}

func TestNoReaderForgetsAField(t *testing.T) {
	f := lookuptest.New(t)
	library := f.Library(access.Policy{})
	basePage, baseAnswer, _ := shown(t, f, library, base())
	for path, r := range recordtest.Variants(base) {
		t.Run(path, func(t *testing.T) {
			line, err := json.Marshal(r)
			must(t, err)
			var again record.Record
			must(t, json.Unmarshal(line, &again))
			if diff := cmp.Diff(r, again); diff != "" {
				t.Errorf("the day file loses it:\n%s", diff)
			}
			page, fromFiles, fromIndex := shown(t, f, library, r)
			if fromIndex != fromFiles {
				t.Errorf("the search index loses it: %s, and the files give %s", fromIndex, fromFiles)
			}
			for part, carried := range map[string]bool{"page": page != basePage, "answer": fromFiles != baseAnswer} {
				within := func(field string) bool { return strings.HasPrefix(path+".", field+".") }
				if !carried && !slices.ContainsFunc(leftOut[part], within) {
					t.Errorf("the %s loses it", part)
				}
			}
		})
	}
}
