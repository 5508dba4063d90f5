package search_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
)

var corpus = []string{
	"Reunión de equipo mañana",
	"el equipo canceló la REUNIO\u0301N",
	"reuniones largas",
	"我们明天开会议讨论2026计划",
	"明日の会議はキャンセルです",
	"พรุ่งนี้มีประชุมตอนเช้า",
	"내일 회의가 있어요",
	"اَلسَّلَامُ عليكم",
	"Straße Øresund ＷＩＤＥ Привет",
	"listo 👍🏽 ❤️ 🇲🇽 👨‍👩‍👧",
	"🇪🇸🇦🇷",
	"https://www.youtube.com/watch?v=dQw4w9WgXcQ&t=10",
	"cats AND dogs NOT birds :)",
	"किताब",
}

func corpusIndex(t testing.TB) testIndex {
	f := lookuptest.New(t)
	for _, body := range corpus {
		f.Add("g", "G", lookuptest.Say("18 10:00", "Ana", body))
	}
	return open(t, f.Archive)
}

func TestQueries(t *testing.T) {
	index := corpusIndex(t)
	for _, test := range []struct {
		query   string
		partial bool
		// want is the highlighted parts of each hit.
		want []string
	}{
		{query: "reunion", want: []string{"Reunión", "REUNIO\u0301N"}},
		{query: "EQUIPO reunión", want: []string{"Reunión|equipo", "equipo|REUNIO\u0301N"}},
		{query: `"reunion de equipo"`, want: []string{"Reunión de equipo"}},
		{query: `“equipo reunion”`},
		{query: `equipo "manana`, want: []string{"equipo|mañana"}},
		{query: "reuni"},
		{query: "reuni", partial: true, want: []string{"Reuni\u00f3n", "REUNIO\u0301N", "reuniones"}},
		{query: `"reuni"`, partial: true},
		{query: "会议", want: []string{"会议"}},
		{query: "开会议讨论2026", want: []string{"开会议讨论2026"}},
		{query: "划", want: []string{"划"}},
		{query: "明", want: []string{"明", "明"}},
		{query: "议会"},
		{query: "キャンセル 会議", want: []string{"会議|キャンセル"}},
		{query: "ｷｬﾝｾﾙ", want: []string{"キャンセル"}},
		{query: "ประชุม", want: []string{"ประชุม"}},
		{query: "회의", want: []string{"회의"}},
		{query: "السلام", want: []string{"اَلسَّلَامُ"}},
		{query: "strasse oresund wide ПРИВЕТ", want: []string{"Straße|Øresund|ＷＩＤＥ|Привет"}},
		{query: "किताब", want: []string{"किताब"}},
		{query: "कताब"},
		{query: "👍", want: []string{"👍🏽"}},
		{query: "❤", want: []string{"❤️"}},
		{query: "🇲🇽", want: []string{"🇲🇽"}},
		{query: "🇸🇦"},
		{query: "👨‍👩‍👧", want: []string{"👨‍👩‍👧"}},
		{query: "youtube", want: []string{"youtube"}},
		{query: "tube.com/wat", want: []string{"tube.com/wat"}},
		{query: "w9wgx", partial: true, want: []string{"w9WgX"}},
		{query: "dogs NOT cats", want: []string{"cats|dogs|NOT"}},
		{query: "cats OR reunion"},
		{query: "reuni*"},
		{query: "text:cats"},
		{query: "NEAR(cats dogs)"},
		{query: "'; DROP TABLE messages; --"},
		{query: "%"},
		{query: `"`},
		{query: "¶1"},
		{query: "‡"},
		{query: ":)", want: []string{":)"}},
	} {
		query := search.ParseQuery(test.query)
		query.Partial = test.partial
		var got []string
		for _, hit := range find(t, index, search.Filter{Query: query}) {
			var parts []string
			for _, match := range query.Highlights(hit.Body) {
				parts = append(parts, hit.Body[match.Start:match.End])
			}
			got = append(got, strings.Join(parts, "|"))
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.query, diff)
		}
	}
}

// No text is a syntax error, and whatever is found has something to highlight.
func FuzzQuery(f *testing.F) {
	index := corpusIndex(f)
	for _, seed := range []string{`a" OR "b`, "^(x) -y {z}:", "\x00\xff", "会 议a", "ﷺ ½ ⑴", "e.com/w", "ำ"} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, partial bool) {
		query := search.ParseQuery(text)
		if query.Partial = partial; query.Empty() || len(text) > 500 {
			return
		}
		for _, hit := range find(t, index, search.Filter{Query: query}) {
			if len(query.Highlights(hit.Body)) == 0 {
				t.Errorf("%q found %q and highlights nothing", text, hit.Body)
			}
		}
	})
}
