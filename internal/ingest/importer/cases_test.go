package importer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/ingest/chatexport"
)

func importPath(t *testing.T, into *archive.Archive, path string, options Options) (Report, error) {
	t.Helper()
	source, err := chatexport.Open(path)
	must(t, err)
	defer func() { must(t, source.Close()) }()
	return Import(t.Context(), into, source, options)
}

// told puts each of a chat's messages in one line.
func told(t *testing.T, from *archive.Archive, slug string) (lines []string) {
	for r, err := range from.Read(slug, archive.Period{}) {
		must(t, err)
		words := []string{r.Author() + ":", r.Media, r.Filename, r.Body}
		note := func(when bool, word string) {
			if when {
				words = append(words, "("+word+")")
			}
		}
		note(r.Mine(), "mine")
		note(r.Forwarded, "forwarded")
		note(r.Deleted, "deleted")
		note(r.System, "notice")
		if r.Notice != nil {
			note(true, string(r.Notice.Kind))
		}
		if r.Poll != nil {
			for _, option := range r.Poll.Options {
				note(true, fmt.Sprint(option.Name, " ", option.Votes))
			}
		}
		lines = append(lines, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return lines
}

// testdata/first-release is what the first release made of testdata/exports. Never edit it.
func TestImportingAgainPutsOldMisreadingsRight(t *testing.T) {
	exports, err := filepath.Glob("testdata/exports/*.txt")
	must(t, err)
	for _, old := range []bool{false, true} {
		into := archive.Open(archive.Options{Dir: t.TempDir(), Zone: time.UTC})
		var oldIDs []string
		if old {
			must(t, os.CopyFS(into.Dir(), os.DirFS("testdata/first-release")))
			for _, r := range stored(t, into) {
				oldIDs = append(oldIDs, r.ID())
			}
		}
		withdrawn := 0
		for round := range 2 {
			for _, export := range exports {
				report, err := importPath(t, into, export, Options{Chat: "Club", Kind: archive.KindGroup})
				must(t, err)
				if withdrawn += report.Withdrawn; round == 1 {
					equal(t, report.Entries, report.Unchanged)
				}
			}
		}
		equal(t, []string{
			"Eva: ensayo el viernes", "Teo: image el cartel (mine)", "Bea: cambia la sala (forwarded)", "Bea: vendo relojes (deleted)",
			"Eva: poll ¿Qué día? (viernes 0) (domingo 5)", "Eva: a las 7", ": Eva added Lola (notice) (added)", ": Bea left (notice) (left)",
			"Teo: ya llego", "Teo: location", `Lola 5": hola`, ": Eva changed settings: only admins can send messages (notice)", "You: vale (mine)",
			": Messages and calls are end-to-end encrypted. (notice)", "Eva: \u200E¿quién tiene la llave?",
		}, told(t, into, "club"))
		if old {
			for _, r := range stored(t, into) {
				oldIDs = slices.DeleteFunc(oldIDs, func(id string) bool { return id == r.ID() })
			}
			equal(t, 5, withdrawn)
			equal(t, withdrawn, len(oldIDs)) // Every other link stays valid.
		}
	}
}

func TestNoticesOfOneMinute(t *testing.T) {
	for _, test := range []struct {
		first, second string
		added         int
	}{
		{"Eva added Teo", "Bea left", 1},
		{"Teo left", "Bea left", 1},
		{"Eva changed the group description", "Eva changed this group's icon", 1},
		{"Eva added Teo", "Eva añadió a Teo", 0},
		{"Eva added Teo", "Eva lisäsi henkilön Teo", 0},
		{"Eva added +34 600 00 00 01", "Eva added Teo", 0},
		{"Eva added you", "You added Teo", 0},
	} {
		into := newArchive(t)
		importText(t, into, "14/03/24, 21:05 - "+test.first, Options{Kind: archive.KindGroup})
		if got := importText(t, into, "14/03/24, 21:05 - "+test.second, Options{Kind: archive.KindGroup}).Added; got != test.added {
			t.Errorf("%q after %q added %d", test.second, test.first, got)
		}
	}
}

func TestAChatOfUnknownKindJoinsNoOtherByItsNameAlone(t *testing.T) {
	const (
		private = "13/03/24, 21:00 - Teo: a secret\n13/03/24, 21:01 - Teo: happy new year\n"
		later   = "14/03/24, 21:02 - Teo: voy\n"
		group   = "13/03/24, 21:01 - Teo: happy new year\n14/03/24, 21:00 - Eva: ensayo\n14/03/24, 21:01 - Bea: vale\n" + later
	)
	into := newArchive(t)
	equal(t, archive.KindGroup, importText(t, into, group, Options{}).Kind)
	_, err := Import(t.Context(), into, chatexport.FromBytes("Club.txt", []byte(private)), Options{})
	equal(t, true, err != nil && strings.Contains(err.Error(), "--group or --direct"))
	equal(t, 1, importText(t, into, later, Options{}).Unchanged)
	equal(t, 4, len(stored(t, into)))

	into = newArchive(t)
	importText(t, into, private, Options{})
	equal(t, "club-2", importText(t, into, group, Options{}).Slug)
	again := importText(t, into, private, Options{})
	equal(t, "club unknown", fmt.Sprint(again.Slug, " ", again.Kind))

	into = newArchive(t)
	importText(t, into, later, Options{})
	equal(t, "club", importText(t, into, group, Options{}).Slug)

	withPastedLines := group + "15/03/24, 10:00 - Club: between us\n"
	equal(t, archive.KindDirect, importText(t, into, withPastedLines, Options{Chat: "Amiga"}).Kind)
}

func TestExportCases(t *testing.T) {
	const folder = "../../../../shared/export-cases"
	if _, err := os.Stat(folder); errors.Is(err, os.ErrNotExist) {
		t.Skip("the cases are not in ../shared/export-cases")
	}
	for paths, want := range map[string][]string{
		"web/Choir|web/Allotment": {
			": Nora Vidal added Ivo Marsh (notice) (added)", "Nora Vidal: Seeds arrive on Friday", "You: image (mine)", "Ivo Marsh: video the new pump",
			"Ivo Marsh: document rota.pdf (forwarded)", "Nora Vidal: Water is off on Monday (forwarded)", ": [Call] (notice)", "You: Noted (mine)",
		},
		"phone|web/Allotment": {
			": Nora Vidal added Ivo Marsh (notice) (added)", "Nora Vidal: Seeds arrive on Friday", "Sam Ortega: image (mine)", "Ivo Marsh: video the new pump",
			"Ivo Marsh: document rota.pdf (forwarded)", "Nora Vidal: Water is off on Monday (forwarded)", ": [Call] (notice)", "Sam Ortega: Noted (mine)",
		},
		"renamed/_chat 2.txt":           {": Messages and calls are end-to-end encrypted. (notice)", "Nora Vidal: Seeds arrive on Friday"},
		"admin-delete/1|admin-delete/2": {"Ivo Marsh: Cheap watches here (deleted)"},
		"poll/1|poll/2|poll/1":          {"Nora Vidal: poll Which day? (Friday 1) (Sunday 5)", "Ivo Marsh: Sunday it is"},
		"notices/1|notices/2":           {": Nora Vidal added Pia Lund (notice) (added)", ": Ivo Marsh left (notice) (left)", "Nora Vidal: hello"},
		"ios-mark":                      {": Messages and calls are end-to-end encrypted. (notice)", "Nora Vidal: \u200EWho has the shed key?", "Ivo Marsh: I do"},
		"placeholders":                  {"Nora Vidal: video", "Nora Vidal: audio", "Ivo Marsh: location", "Ivo Marsh: (deleted)", "Ivo Marsh: (deleted)", "Ivo Marsh: video"},
	} {
		t.Run(paths, func(t *testing.T) {
			into := newArchive(t)
			for path := range strings.SplitSeq(paths, "|") {
				_, err := importPath(t, into, filepath.Join(folder, path), Options{})
				must(t, err)
			}
			equal(t, want, told(t, into, "allotment"))
		})
	}
}
