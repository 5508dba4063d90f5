package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/failure"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/guard/access"
)

func archiveCatalogue(f *lookuptest.Fixture) *Catalogue {
	return NewCatalogue(true, Archive(f.Library(access.Policy{})))
}

// allPages follows a tool's cursors, and checks that each reply fits size.
func allPages[R any](t *testing.T, catalogue *Catalogue, tool string, arguments map[string]any, size int, between func()) (pages []R) {
	t.Helper()
	ctx := WithBudget(context.Background(), Budget{Bytes: size, Lines: 1000})
	for arguments = maps.Clone(arguments); ; between() {
		encoded, err := json.Marshal(arguments)
		if err != nil {
			t.Fatal(err)
		}
		reply := catalogue.Call(ctx, tool, encoded)
		text, err := reply.Text()
		var head struct{ Notice, NextCursor string }
		if err != nil || reply.Failure != nil || len(text) > size || json.Unmarshal([]byte(text), &head) != nil || head.Notice != untrusted {
			t.Fatalf("%s %s: %v, %d bytes: %.300s", tool, encoded, err, len(text), text)
		}
		if pages = append(pages, reply.Result.(R)); head.NextCursor == "" {
			return pages
		}
		arguments["cursor"] = head.NextCursor
	}
}

func TestArchivePagesHoldEachMessageOnce(t *testing.T) {
	f := lookuptest.New(t)
	var want []string
	for i := range 90 {
		// Fifteen messages share each second, across two groups.
		text := fmt.Sprintf("hola %d https://example.com/%[1]d/a https://example.com/%[1]d/b", i)
		group := fmt.Sprint("g", i%15/8)
		f.Add(group, group, lookuptest.Say(fmt.Sprintf("%d 10:0%d", 16+i/30, i/15%2), "Ana", text))
		want = append(want, text)
	}
	catalogue := archiveCatalogue(f)
	arrive := func() { f.Add("g0", "g0", lookuptest.Say("19 10:00", "Ana", "hola https://example.com/new")) }
	for _, size := range []int{1500, 50_000} {
		for _, test := range []struct {
			tool      string
			arguments map[string]any
			between   func()
		}{
			{"archive_read", map[string]any{}, arrive},
			{"archive_read", map[string]any{"sender": "ana"}, func() {}},
			{"archive_read", map[string]any{"latest": true}, func() {}},
			{"archive_search", map[string]any{"query": "hola", "context": 1}, arrive},
			{"archive_search", map[string]any{"query": "hol"}, func() {}},
		} {
			test.arguments["limit"], test.arguments["until"] = 19, "today"
			pages := allPages[ArchiveMessages](t, catalogue, test.tool, test.arguments, size, test.between)
			if test.arguments["latest"] != nil {
				slices.Reverse(pages)
			}
			var got []string
			for _, page := range pages {
				for _, m := range page.Messages {
					got = append(got, m.Text)
				}
			}
			if test.tool == "archive_search" {
				slices.Reverse(got)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s %v in %d bytes (-want +got):\n%s", test.tool, test.arguments, size, diff)
			}
		}
		seen := map[string]int{}
		for _, page := range allPages[ArchiveLinks](t, catalogue, "archive_links", map[string]any{"limit": 25, "until": "today"}, size, func() {}) {
			for _, link := range page.Links {
				seen[link.URL]++
			}
		}
		if len(seen) != 2*len(want) || slices.Max(slices.Collect(maps.Values(seen))) != 1 {
			t.Errorf("links in %d bytes: %v", size, seen)
		}
	}
}

func TestEnormousMessageIsSpreadOverPages(t *testing.T) {
	const size = 48_000
	f := lookuptest.New(t)
	long := strings.Repeat("\x01", 30_000)
	huge := lookuptest.Say("18 10:01", long, "hola "+strings.Repeat("会\x1b\"👍 https://example.com/x ", 5000)+long)
	huge.Filename, huge.ReplyTo, huge.Reactions = long, &archive.Quote{Body: long, SenderName: long}, []archive.Reaction{{Emoji: long, Count: 1}}
	f.Add("g", long, lookuptest.Say("18 10:00", "Ana", "hola "), huge, lookuptest.Say("18 10:02", "Ana", "hola "))
	catalogue := archiveCatalogue(f)
	for tool, arguments := range map[string]map[string]any{"archive_read": {}, "archive_search": {"query": "hola", "context": 5}} {
		var got strings.Builder
		for _, page := range allPages[ArchiveMessages](t, catalogue, tool, arguments, size, func() {}) {
			for _, m := range page.Messages {
				got.WriteString(m.Text)
			}
		}
		if got.String() != "hola "+huge.Body+"hola " {
			t.Errorf("%s: the pages hold %d bytes of %d", tool, got.Len(), len(huge.Body)+10)
		}
	}
	allPages[ArchiveDigest](t, catalogue, "archive_digest", map[string]any{}, size, nil)
	allPages[ArchiveLinks](t, catalogue, "archive_links", map[string]any{}, size, nil)
}

func TestEnormousDetailsAreCutAndMarked(t *testing.T) {
	f := lookuptest.New(t)
	voice, poll := lookuptest.Say("18 10:00", "Ana", ""), lookuptest.Say("18 10:01", "Ana", "¿Vienes?")
	voice.Transcript = &archive.Transcript{Text: strings.Repeat("bla ", 5000)}
	poll.Poll = &archive.Poll{Options: []archive.PollOption{{Name: "Sí", Votes: 1000, Voters: slices.Repeat([]string{"Marta López"}, 1000)}}}
	f.Add("g", "G", voice, poll)
	for size, cut := range map[int]bool{3000: true, 50_000: false} {
		var got []bool
		for _, page := range allPages[ArchiveMessages](t, archiveCatalogue(f), "archive_read", map[string]any{}, size, func() {}) {
			for _, m := range page.Messages {
				got = append(got, m.DetailsCut)
			}
		}
		if !slices.Equal(got, []bool{cut, cut}) {
			t.Errorf("in replies of %d bytes, detailsCut is %v", size, got)
		}
	}
}

func TestManyGroupsArePaged(t *testing.T) {
	f := lookuptest.New(t)
	for i := range 30 {
		f.Add(fmt.Sprint("g", i), fmt.Sprint("Grupo ", i), lookuptest.Say("18 10:00", fmt.Sprint("Persona ", i), fmt.Sprint("https://example.com/", i)))
	}
	var groups []lookup.Group
	for _, page := range allPages[archiveGroups](t, archiveCatalogue(f), "archive_groups", map[string]any{}, 1500, func() {}) {
		groups = append(groups, page.Groups...)
	}
	if len(groups) != 30 || groups[29].Count != 1 {
		t.Errorf("got %v", groups)
	}
	if digest := allPages[ArchiveDigest](t, archiveCatalogue(f), "archive_digest", map[string]any{}, 1500, nil)[0]; digest.LinkCount != 30 {
		t.Errorf("a shortened digest counts %d links", digest.LinkCount)
	}
}

func TestArchiveMessagesAsAModelReadsThem(t *testing.T) {
	f := lookuptest.Sample(t)
	for _, id := range []string{"1@c.us", "2@c.us"} {
		f.Add("ia-latam-canal-general", lookuptest.Latam, archive.Record{TS: lookuptest.At("18 14:00").Unix(), SenderName: "Luis", SenderID: id, MsgID: id[:1], Body: "sí"})
	}
	got, err := archiveCatalogue(f).Call(t.Context(), "archive_read", []byte(`{"group":"latam","since":"today"}`)).Text()
	want := `{"ok":true,"notice":"` + untrusted + `","group":"IA LATAM | Canal general","since":"2026-03-18",` +
		`"coverage":{"firstDay":"2026-03-10","lastDay":"2026-03-18","timeZone":"UTC-06:00","capture":"never-run","gaps":[]},` +
		`"count":6,"date":"2026-03-18","columns":["time","author","text","id","more"],
"messages":[
["09:15","Marta López","Reunión mañana a las 10, agenda en https://example.com/agenda?dia=19","3EB0AAAAAAAAAAAAAAAA",{"reactions":[{"emoji":"👍","count":3}]}],
["09:20","José Pérez","Allí estaré","3EB0F1BBCDCBFA53E0A8",{"replyTo":{"id":"3EB0AAAAAAAAAAAAAAAA","author":"Marta López","text":"Reunión mañana a las 10, agenda en https://example.com/agenda?dia=19"}}],
["12:00","You","Yo llevo el proyector","3EB08FF34785799E5CBD",{"fromMe":true}],
["13:00",null,"Teo added Eva","3EB02E2AC13EF8E8D8D2",{"type":"system"}],
["14:00","Luis","sí","1",{"authorId":"1@c.us"}],
["14:00","Luis","sí","2",{"authorId":"2@c.us"}]
]}`
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestArchiveToolsRefuseBadArguments(t *testing.T) {
	catalogue := archiveCatalogue(lookuptest.Sample(t))
	cursor := catalogue.Call(t.Context(), "archive_read", []byte(`{"limit":1}`)).Result.(ArchiveMessages).NextCursor
	for _, call := range [][2]string{
		{"archive_read", `{"since":"last week"}`},
		{"archive_read", `{"cursor":"nonsense"}`},
		{"archive_read", `{"group":"familia","cursor":"` + cursor + `"}`},
		{"archive_links", `{"cursor":"` + cursor + `"}`},
		{"archive_read", `{"limit":0}`},
		{"archive_search", `{"query":"  "}`},
		{"archive_search", `{"query":"` + strings.Repeat("a ", 300) + `"}`},
	} {
		if reply := catalogue.Call(t.Context(), call[0], []byte(call[1])); reply.Failure == nil || reply.Failure.Key != failure.InvalidArgument {
			t.Errorf("%.80s: got %.200s", call, reply.JSON)
		}
	}
}

func TestPromptsNameTheirToolAndArguments(t *testing.T) {
	for i, want := range []string{
		`archive_digest, then archive_read, with sender "Marta", group "latam", since "today".`,
		`archive_links with sender "Marta", group "latam".`,
		`archive_read with sender "Marta", group "latam", since "today".`,
	} {
		if got := Prompts()[i].Text(map[string]string{"group": "latam", "sender": "Marta"}); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}
