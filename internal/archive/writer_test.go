package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
)

func TestLaterSightingsAddAndNeverErase(t *testing.T) {
	a := newArchive(t)
	w := a.NewWriter()
	full := Record{TS: noon, MsgID: "A", SenderID: "7@c.us", SenderName: "Eva", Body: "mira", Media: "image", FromMe: new(false),
		Forwarded: true, ReplyTo: &Quote{MsgID: "Z", Body: "¿y?"}, Reactions: []Reaction{{Emoji: "👍", Count: 2}, {Emoji: "❤️", Count: 1}}}
	offer(t, w, club, SourceTap, full)
	bare := Record{TS: noon, MsgID: "A"}
	for _, step := range []struct {
		seen Record
		want Result
	}{
		{bare, Result{Unchanged: 1}},
		{with(bare, func(r *Record) { r.Reactions = []Reaction{{Emoji: "❤️", Count: 1}, {Emoji: "👍", Count: 2}} }), Result{Unchanged: 1}},
		{with(bare, func(r *Record) { r.SenderID = "99@lid" }), Result{Unchanged: 1}},
		{with(bare, func(r *Record) { r.Reactions = []Reaction{} }), Result{Revised: 1}},
		{with(bare, func(r *Record) { r.Reactions = []Reaction{} }), Result{Unchanged: 1}},
		{with(bare, deleted), Result{Revised: 1}},
		{with(full, func(r *Record) { r.Reactions = nil }), Result{Unchanged: 1}},
	} {
		equal(t, step.want, offer(t, w, club, SourceTap, step.seen))
	}
	full.ChatID, full.GroupName, full.Source, full.Rev, full.Deleted, full.Reactions = club.ID, club.Name, SourceTap, 2, true, nil
	equal(t, []Record{full}, readAll(t, a, "club"))
}

func TestAPlaceholderGetsItsContentAndAnAdminDeletesIt(t *testing.T) {
	a := newArchive(t)
	for _, seen := range []Record{{SenderID: "1@lid", Media: MediaUnknown}, {SenderID: "1@lid", Body: "hola"}, {SenderID: "2@lid", Deleted: true}} {
		seen.TS, seen.MsgID = noon, "A"
		offer(t, a.NewWriter(), club, SourceTap, seen)
	}
	equal(t, []Record{{TS: noon, ChatID: club.ID, GroupName: "Club", SenderID: "1@lid", Body: "hola", MsgID: "A", Deleted: true, Rev: 2, Source: SourceTap}},
		readAll(t, a, "club"))
}

func TestReusingSomeoneElsesIDOverwritesNothing(t *testing.T) {
	a := newArchive(t)
	from := func(sender, body string) Record { return Record{TS: noon, MsgID: "A", SenderID: sender, Body: body} }
	for range 2 {
		offer(t, a.NewWriter(), club, SourceTap, from("1@lid", "yes"))
		offer(t, a.NewWriter(), club, SourceTap, from("2@lid", "no"))
	}
	equal(t, []string{"1@lid: yes", "2@lid: no"}, authored(readAll(t, a, "club")))
}

func TestAChangeOfZoneDuplicatesAndHidesNothing(t *testing.T) {
	a := newArchive(t)
	late := said(11*3600, "A", "Eva", "hola")
	offer(t, a.NewWriter(), club, SourceTap, late)
	east := Open(Options{Dir: a.Dir(), Zone: time.FixedZone("", 9*3600)})
	equal(t, Result{Unchanged: 1}, offer(t, east.NewWriter(), club, SourceTap, late))
	for day, want := range map[Day]int{noonDay: 0, noonDay.Add(1): 1} {
		count := 0
		for _, err := range east.Read("club", day.Period(east.Zone())) {
			must(t, err)
			count++
		}
		equal(t, want, count)
	}
}

func slugsByName(t *testing.T, a *Archive) map[string]string {
	groups, err := a.Groups.List()
	must(t, err)
	slugs := map[string]string{}
	for _, group := range groups {
		slugs[group.Slug] = strings.Join(group.Names(), " < ")
	}
	return slugs
}

func TestFolders(t *testing.T) {
	a := newArchive(t)
	w := a.NewWriter()
	for i, chat := range []Chat{
		{Name: "IA LATAM | Canal general"},
		{ID: "1", Name: "IA LATAM | Canal general"},
		{ID: "1", Name: "IA LATAM"},
		{Name: "IA LATAM | Canal general"},
		{ID: "2", Name: "Club"}, {ID: "3", Name: "Club"}, {Name: "Club ⚽"},
		{ID: "4", Name: "家庭"}, {ID: "5", Name: "🎉🎉"}, {Name: "❤️"}, {Name: "❤"},
		{ID: "6", Name: "../../etc"}, {ID: "7", Name: "CON"}, {ID: "8", Name: strings.Repeat("家", 100)},
	} {
		offer(t, w, chat, SourceTap, said(int64(i), fmt.Sprint(i), "Eva", "hola"))
	}
	equal(t, map[string]string{
		"ia-latam-canal-general": "IA LATAM < IA LATAM | Canal general", "club": "Club", "club-2": "Club", "club-3": "Club ⚽",
		"jia-ting": "家庭", slugOf("🎉🎉"): "🎉🎉", slugOf("❤"): "❤️", "etc": "../../etc", "con-group": "CON",
		strings.Repeat("jia-", 19) + "jia": strings.Repeat("家", 100),
	}, slugsByName(t, a))
	equal(t, 4, len(readAll(t, a, "ia-latam-canal-general")))

	_, err := w.Append(t.Context(), Batch{Chat: Chat{Name: "Club"}, Source: SourceSweep, Records: []Record{said(0, "", "Eva", "x")}})
	equal(t, failure.ChatAmbiguous, failure.KeyOf(err))
	_, err = a.Days.Read("../club", noonDay)
	equal(t, true, err != nil)

	must(t, filepath.WalkDir(a.Dir(), func(path string, _ fs.DirEntry, err error) error {
		info, statErr := os.Stat(path)
		if statErr == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return errors.Join(err, statErr)
	}))
}

func TestSelection(t *testing.T) {
	ana := Chat{ID: "7@c.us", Name: "Ana", Direct: true}
	for _, test := range []struct {
		selection Selection
		chat      Chat
		want      bool
	}{
		{Selection{}, club, true},
		{Selection{}, ana, false},
		{Selection{Include: []string{"Ana"}}, ana, false},
		{Selection{Direct: []string{"ana"}}, ana, true},
		{Selection{Direct: []string{"7@c.us"}, Include: []string{"Club"}}, ana, true},
		{Selection{Include: []string{"Other"}}, club, false},
		{Selection{Include: []string{"club ⚽"}}, club, true},
		{Selection{Include: []string{"Club"}, Exclude: []string{club.ID}}, club, false},
	} {
		a := Open(Options{Dir: t.TempDir(), Selection: test.selection})
		wanted, err := a.Groups.Wants(test.chat)
		must(t, err)
		result := offer(t, a.NewWriter(), test.chat, SourceTap, said(0, "A", "Eva", "hola"))
		if wanted != test.want || (result.Added == 1) != test.want || (len(slugsByName(t, a)) == 1) != test.want {
			t.Errorf("%+v: wanted is %v, result %+v", test, wanted, result)
		}
	}
}

func TestAnIncludedGroupStaysSoAfterARename(t *testing.T) {
	a := Open(Options{Dir: t.TempDir(), Selection: Selection{Include: []string{"Club"}}})
	offer(t, a.NewWriter(), club, SourceTap, said(0, "A", "Eva", "uno"))
	equal(t, Result{Added: 1}, offer(t, a.NewWriter(), Chat{ID: club.ID, Name: "Peña"}, SourceTap, said(1, "B", "Eva", "dos")))
}

func TestABadBatchSparesTheOthers(t *testing.T) {
	result, err := newArchive(t).NewWriter().Append(t.Context(),
		Batch{Chat: club, Source: SourceTap, Records: []Record{{TS: noon * 1000, MsgID: "A"}}},
		Batch{Chat: club, Source: SourceTap, Records: []Record{said(0, "B", "Eva", "hola")}})
	equal(t, true, strings.Contains(fmt.Sprint(err), "invalid batch"))
	equal(t, Result{Added: 1}, result)
}

func TestTheWriterKeepsOnlyTheDaysAroundTodayAndTheLastBatch(t *testing.T) {
	w := Open(Options{Dir: t.TempDir(), Zone: time.UTC, Now: func() time.Time { return time.Unix(noon, 0) }}).NewWriter()
	for back := range int64(11) {
		offer(t, w, club, SourceTap, said(-back*24*3600, fmt.Sprint(back), "Eva", "hola"))
	}
	var kept []Day
	for key := range w.indexes {
		kept = append(kept, key.day)
	}
	slices.Sort(kept)
	equal(t, []Day{"2024-03-03", "2024-03-04", "2024-03-05", "2024-03-13", "2024-03-14", "2024-03-15"}, kept)
}

// Stored ids must be made again from the same export by every release.
func TestLocalIDsNeverChange(t *testing.T) {
	ids, record := record.LocalIDs{}, Record{TS: noon, SenderName: "Eva", Media: "document", Filename: "a.pdf", Body: "sí"}
	equal(t, []string{"1p8e6awy0fi9v-1", "1p8e6awy0fi9v-2"}, []string{ids.Next(&record), ids.Next(&record)})
}
