package search_test

import (
	"slices"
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
	"la factura", "dos facturas", "Facturación anual", "información útil", "lugares con luces", "meetings and studies",
	"el martes en casa", "Marta tiene un caso",
	"vitamina C", "curso de C++ y .NET", "C# al 50 %", "son 50 #viaje",
	"llama al 600 11 22 33 10 veces", "tel +34600112233", "(600) 11-22-33", "otro: 700 11 22 33", "cuesta 1.500", "pagué 1500 en 2025 y 2024", "1.5 o 15",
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
		{query: "reunion", want: []string{"Reunión", "REUNIO\u0301N", "reuniones"}},
		{query: `"reunion"`, want: []string{"Reunión", "REUNIO\u0301N"}},
		{query: "factura", want: []string{"factura", "facturas", "Facturación"}},
		{query: "FACTURAS", want: []string{"factura", "facturas", "Facturación"}},
		{query: `"factura"`, want: []string{"factura"}},
		{query: "informaciones", want: []string{"información"}},
		{query: "luz lugar", want: []string{"lugares|luces"}},
		{query: "study meeting", want: []string{"meetings|studies"}},
		{query: "pagar", want: []string{"pagué"}},
		{query: "marta", want: []string{"Marta"}},
		{query: "casas", want: []string{"casa"}},
		{query: "c++", want: []string{"C++"}},
		{query: `"de C++ y"`, want: []string{"de C++ y"}},
		{query: "C#", want: []string{"C#"}},
		{query: "C", want: []string{"C", "C", "C"}},
		{query: "50%", want: []string{"50 %"}},
		{query: "#viaje", want: []string{"#viaje"}},
		{query: "#curso"},
		{query: ".net", want: []string{".NET"}},
		{query: "600112233", want: []string{"600 11 22 33", "34600112233", "600) 11-22-33"}},
		{query: "600 11 22 33", want: []string{"600 11 22 33", "34600112233", "600) 11-22-33"}},
		{query: "+34 600-112-233", want: []string{"600 11 22 33", "34600112233", "600) 11-22-33"}},
		{query: "+52600112233 tel"},
		{query: `"600112233"`},
		{query: "1500", want: []string{"1.500", "1500"}},
		{query: "1,500", want: []string{"1.500", "1500"}},
		{query: "1.5", want: []string{"1.5"}},
		{query: "2024 2025", want: []string{"2025|2024"}},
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
		{query: "_"},
		{query: `"`},
		{query: "¶1 cats"},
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
		if matching := slices.DeleteFunc(slices.Clone(corpus), func(text string) bool { return !query.Matches(text) }); len(matching) != len(got) {
			t.Errorf("%s: the index finds %q, and Matches %q", test.query, got, matching)
		}
	}
}

// No text is a syntax error, and whatever is found has something to highlight.
func FuzzQuery(f *testing.F) {
	index := corpusIndex(f)
	for _, seed := range []string{`a" OR "b`, "^(x) -y {z}:", "\x00\xff", "会 议a", "ﷺ ½ ⑴", "e.com/w", "ำ", "c++ #a", "1.500 600 11"} {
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
