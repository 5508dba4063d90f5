package lookup_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

var say = lookuptest.Say

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func texts(messages []lookup.Message) (list []string) {
	for _, m := range messages {
		list = append(list, m.Text)
	}
	return list
}

// refusal is a failure's key and the names that it offers.
func refusal(err error) string {
	failed, ok := errors.AsType[*failure.Error](err)
	if !ok {
		return fmt.Sprint(err)
	}
	if candidates := failed.Detail["candidates"]; candidates != nil {
		return fmt.Sprintf("%s %q", failed.Key, candidates)
	}
	return fmt.Sprintf("%s near %q", failed.Key, failed.Detail["near"])
}

func TestGroupsByLooseNames(t *testing.T) {
	f := lookuptest.Sample(t)
	for slug, name := range map[string]string{"club-de-ajedrez": "Club de Ajedrez", "emoji": "🎉🎉", "zh": "读书会", "obra": "Obra", "obra-2": "Obra"} {
		f.Add(slug, name, say("18 10:00", "Eva", slug))
	}
	library := f.Library(access.Policy{})
	for wanted, want := range map[string]string{
		"latam": "ia-latam-canal-general", "general canal": "ia-latam-canal-general", "ia-latam-canal-general": "ia-latam-canal-general",
		"FAMÍLIA": "familia", "fam": "familia", "lectura": "club-de-lectura", "🎉🎉": "emoji", "读书": "zh",
		"sorpresa": "junta", "familia@g.us": "familia", "obra-2": "obra-2", "obra/": "obra",
		"obra":    `chat_ambiguous ["obra/" "obra-2/"]`,
		"club":    `chat_ambiguous ["Club de Ajedrez" "Club de lectura"]`,
		"famlia":  `chat_not_found near ["Familia 🏠"]`,
		"../../x": `chat_not_found near []`,
	} {
		page, err := library.Read(t.Context(), lookup.Request{Group: wanted})
		got := refusal(err)
		if err == nil {
			got = page.Messages[0].Slug
		}
		same(t, wanted, want, got)
	}
}

func TestSendersByLooseNames(t *testing.T) {
	f := lookuptest.New(t)
	for i, sender := range [][2]string{
		{"Ana", ""}, {"Ana María", ""}, {"Marta López", "5215550001@c.us"}, {"Martita", "5215550001@c.us"}, {"Marta Lopez", ""},
		{"Marta Ruiz", "5215550002@c.us"}, {"Mercedes", ""}, {"José", "1@lid"}, {"Jose", "2@lid"}, {"", "9@c.us"},
		{"Luis", "34600112233@c.us"}, {"Luis", "34699887766@c.us"}, {"Luis", ""}, {"+34 600 11 22 33", ""}, {"Teo", "34611111111@c.us"}, {"Teo", "7@lid"},
	} {
		record := say("18 10:00", sender[0], fmt.Sprintf("%x", i))
		record.SenderID, record.FromMe = sender[1], new(sender[0] == "")
		f.Add("g", "G", record)
	}
	library := f.Library(access.Policy{})
	for wanted, want := range map[string]string{
		"ana": "0", "maria": "1", "lopez": "234", "+52 1 555 0001": "234", "Ruiz": "5", "merce": "6", "me": "9", "José": "7", "2@lid": "8",
		"600 11 22 33": "ad", "0034699887766": "b", "Luis (+34699887766)": "b", "luis 699887766": "b", "Luis (?)": "c", "teo": "ef", "611111111": "ef",
		"Luis":     `invalid_argument ["Luis (+34600112233)" "Luis (+34699887766)" "Luis (?)"]`,
		"marta":    `invalid_argument ["Marta López" "Marta Ruiz"]`,
		"jose":     `invalid_argument ["José" "Jose"]`,
		"Mersedes": `invalid_argument near ["Mercedes"]`,
	} {
		page, err := library.Read(t.Context(), lookup.Request{Sender: wanted})
		got := refusal(err)
		if err == nil {
			got = strings.Join(texts(page.Messages), "")
		}
		same(t, wanted, want, got)
	}
}

func TestParsePeriod(t *testing.T) {
	zone, err := time.LoadLocation("America/New_York")
	must(t, err)
	now := time.Date(2026, 3, 9, 0, 30, 0, 0, zone) // The day after a day of 23 hours.
	for _, test := range [][3]string{
		{"today", "", "03-09 04:00:00 01-01 00:00:00"},
		{"yesterday", "Yesterday", "03-08 05:00:00 03-09 04:00:00"},
		{"2026-01-02 10:00", "2026-01-02T10:30", "01-02 15:00:00 01-02 15:31:00"},
		{"2026-01-02T10:00:05Z", "2026-01-02T12:00:00+01:00", "01-02 10:00:05 01-02 11:00:01"},
		{"today", "yesterday", "invalid_argument"},
		{"2026-02-30", "", "invalid_argument"},
		{"", "03/04/2026", "invalid_argument"},
	} {
		period, err := lookup.ParsePeriod(test[0], test[1], now)
		got := string(failure.KeyOf(err))
		if err == nil {
			got = period.Since.UTC().Format("01-02 15:04:05 ") + period.Until.UTC().Format("01-02 15:04:05")
		}
		same(t, test[0]+" to "+test[1], test[2], got)
	}
}

func TestHiddenGroupChangesNoAnswer(t *testing.T) {
	with, without := lookuptest.Sample(t), lookuptest.Sample(t)
	must(t, os.RemoveAll(filepath.Join(without.Dir(), "junta")))
	with.Add("junta", lookuptest.Secret, say("01 10:00", "Marta Oculta", "confidencial"))
	must(t, coverage.RecordGap(t.Context(), with.Archive, "junta", coverage.Gap{From: lookuptest.At("18 01:00"), To: lookuptest.At("18 02:00")}))
	all := with.Library(access.Policy{})
	if page, err := all.Search(t.Context(), lookup.Request{Query: "confidencial"}); err != nil || page.Count != 3 {
		t.Fatalf("the index should hold the hidden group: %d hits, %v", page.Count, err)
	}
	answers := func(library *lookup.Library) (list []string) {
		note := func(result any, err error) {
			encoded, encodeErr := json.Marshal([]any{result, err})
			must(t, encodeErr)
			list = append(list, string(encoded))
		}
		for _, request := range []lookup.Request{
			{Query: "reunion", Context: 2}, {Query: "confidencial"}, {Query: "presup"}, {Query: "secret.example"},
			{Query: "el", Group: "junta"}, {Query: "el", Group: "junta/"}, {Query: "el", Group: "Junta privad"}, {Query: "el", Group: "junta@g.us"},
			{Query: "el", Sender: "marta"}, {Query: "el", Sender: "Marta Ocult"}, {Query: "el", Latest: true}, {},
		} {
			note(library.Read(t.Context(), request))
			note(library.Search(t.Context(), request))
			note(library.Links(t.Context(), request))
			note(library.Digest(t.Context(), request))
			note(library.History(t.Context(), request))
			note(library.Groups(t.Context(), request))
		}
		return list
	}
	want := answers(without.Library(access.Policy{}))
	same(t, "denied", want, answers(with.Library(lookuptest.WithoutSecret)))
	same(t, "not listed", want, answers(all.Narrow(access.Policy{Read: []string{lookuptest.Latam, "familia", lookuptest.Club}})))
	same(t, "asker allowed, owner not", want, answers(with.Library(lookuptest.WithoutSecret).Narrow(access.Policy{Within: &access.Policy{}})))
}

func TestSearchShowsNeighboursAndWidens(t *testing.T) {
	library := lookuptest.Sample(t).Library(lookuptest.WithoutSecret)
	page, err := library.Search(t.Context(), lookup.Request{Query: "presupuesto", Context: 2})
	must(t, err)
	same(t, "before", []string{"Guía de agents: https://example.org/agents-guide", "La demo es el viernes"}, texts(page.Messages[0].Before))
	same(t, "after", []string{"Buena noticia https://example.net/nota.", "Mañana no llego temprano"}, texts(page.Messages[0].After))
	same(t, "partial", false, page.Partial)

	page, err = library.Search(t.Context(), lookup.Request{Query: "presup", Since: "yesterday", Until: "yesterday"})
	must(t, err)
	same(t, "widened", []any{true, 1}, []any{page.Partial, page.Count})
}

func TestDigest(t *testing.T) {
	f := lookuptest.Sample(t)
	swept := say("18 14:00", "Teo", "yo también")
	swept.ReplyTo, swept.Media = &archive.Quote{SenderName: "José Pérez", Body: "Allí estaré"}, "image"
	f.Add("ia-latam-canal-general", lookuptest.Latam, swept, say("18 15:00", "Teo", "otra vez https://example.com/agenda?dia=19"))
	digest, err := f.Library(access.Policy{}).Digest(t.Context(), lookup.Request{Group: "latam", Since: "today"})
	must(t, err)
	same(t, "counts", []any{5, 1, 4, 1, "2026-03-18 09:15", "2026-03-18 15:00", map[string]int{"image": 1}},
		[]any{digest.Count, digest.Notices, digest.PeopleCount, digest.LinkCount, digest.First, digest.Last, digest.Media})
	same(t, "busiest", lookup.Tally{Name: "Teo", Count: 2}, digest.People[0])
	var top []string
	for _, m := range digest.Top {
		top = append(top, fmt.Sprint(m.Who(), " ", m.Replies, m.ReactionCount()))
	}
	same(t, "top", []string{"Marta López 1 3", "José Pérez 1 0"}, top)
	if _, err := os.Stat(filepath.Join(f.Dir(), archive.CacheFolder, "search-2.sqlite")); err == nil {
		t.Error("a digest built the index")
	}
}

func TestGapsAreReported(t *testing.T) {
	f := lookuptest.Sample(t)
	must(t, coverage.RecordGap(t.Context(), f.Archive, coverage.AllGroups, coverage.Gap{From: lookuptest.At("17 01:00"), To: lookuptest.At("17 02:00"), Reason: "cannot write junta/x"}))
	must(t, os.WriteFile(filepath.Join(f.Dir(), "familia", "2026-03-05.ndjson.gz"), []byte("not gzip"), 0o600))
	gaps := func(policy access.Policy, since string) []lookup.Gap {
		page, err := f.Library(policy).Search(t.Context(), lookup.Request{Query: "postre", Since: since})
		must(t, err)
		same(t, "hits", 1, page.Count)
		return page.Coverage.Gaps
	}
	same(t, "all", []lookup.Gap{
		{From: "2026-03-05 00:00", To: "2026-03-05 23:59", Reason: "a file of this day cannot be read; the log names it", Groups: []string{lookuptest.Family}},
		{From: "2026-03-17 01:00", To: "2026-03-17 02:00", Reason: "cannot write junta/x"},
	}, gaps(access.Policy{}, ""))
	same(t, "with a hidden group", []lookup.Gap{{From: "2026-03-17 01:00", To: "2026-03-17 02:00"}}, gaps(lookuptest.WithoutSecret, "yesterday"))
	same(t, "today", []lookup.Gap{}, gaps(access.Policy{}, "today"))
}

func TestClipKeepsLinksAndCharactersWhole(t *testing.T) {
	same(t, "link", "mira …", lookup.Clip("mira https://example.com/una/ruta/larga/larga/larga/larga/larga/larga/larga", 70))
	same(t, "characters", "会议 …", lookup.Clip("会议会议", 7))
}
