package archive

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/match"
)

func with(record Record, change func(*Record)) Record {
	change(&record)
	return record
}

func media(kind string) func(*Record) { return func(r *Record) { r.Media = kind } }
func deleted(r *Record)               { r.Deleted = true }
func edited(r *Record)                { r.Edited = true }
func notice(r *Record)                { r.System = true }
func mine(r *Record)                  { r.FromMe = new(true) }

func authored(records []Record) []string {
	var texts []string
	for _, record := range records {
		texts = append(texts, record.Author()+": "+record.Body)
	}
	slices.Sort(texts)
	return texts
}

func TestTwoSourcesInBothOrders(t *testing.T) {
	const long = "nos vemos mañana a las siete"
	for _, test := range []struct {
		name   string
		tap    []Record
		source Source
		other  []Record
		want   []string
	}{
		{"another name for the sender", []Record{said(31, "A", "Marta", "hola")},
			SourceImport, []Record{said(0, "", "Jefa", "hola")}, []string{"Marta: hola"}},
		{"the user's own name", []Record{with(said(31, "A", "Yo", "hola"), mine)},
			SourceImport, []Record{said(0, "", "Teo R", "hola")}, []string{"Yo: hola"}},
		{"equal messages are counted", []Record{said(1, "A", "Eva", "sí"), said(2, "B", "Eva", "sí")},
			SourceImport, []Record{said(0, "", "Eva", "sí"), said(0, "", "Eva", "sí"), said(0, "", "Eva", "sí")}, []string{"Eva: sí", "Eva: sí", "Eva: sí"}},
		{"one message heard twice", []Record{said(1, "A", "Eva", "sí"), said(1, "A", "Eva", "sí")},
			SourceImport, []Record{said(0, "", "Eva", "sí"), said(0, "", "Eva", "sí")}, []string{"Eva: sí", "Eva: sí"}},
		{"the right one of two senders", []Record{said(9, "A", "Bea", "sí")},
			SourceImport, []Record{said(0, "", "Ana", "sí"), said(0, "", "Bea Ruiz", "sí")}, []string{"Ana: sí", "Bea: sí"}},
		{"a number for a name", []Record{with(said(9, "A", "Bea", "sí"), func(r *Record) { r.SenderID = "34600111222@c.us" })},
			SourceImport, []Record{said(0, "", "Ana", "sí"), said(0, "", "+34 600 11 12 22", "sí")}, []string{"Ana: sí", "Bea: sí"}},
		{"a name learnt from a long message", []Record{said(1, "A", "Bea", long), said(9, "B", "Bea", "sí")},
			SourceImport, []Record{said(0, "", "Jefa", long), said(0, "", "Ana", "sí"), said(0, "", "Jefa", "sí")}, []string{"Ana: sí", "Bea: " + long, "Bea: sí"}},
		{"two people whom one source knows apart", []Record{said(1, "A", "Ana", "hola"), said(9, "B", "Bea", "sí")},
			SourceImport, []Record{said(0, "", "Ana", "hola"), said(0, "", "Ana", "sí")}, []string{"Ana: hola", "Ana: sí", "Bea: sí"}},
		{"the next minute is another message", []Record{said(60, "A", "Eva", "ok")},
			SourceImport, []Record{said(0, "", "Eva", "ok")}, []string{"Eva: ok", "Eva: ok"}},
		{"seconds tell messages apart", []Record{said(5, "A", "Eva", "ok")},
			SourceImport, []Record{said(40, "", "Eva", "ok")}, []string{"Eva: ok", "Eva: ok"}},
		{"a second's difference over midnight", []Record{said(12*3600+1, "A", "Eva", "ok")},
			SourceImport, []Record{said(12*3600-1, "", "Eva", "ok")}, []string{"Eva: ok"}},
		{"a placeholder without its caption", []Record{with(said(5, "A", "Eva", "mira"), media("image"))},
			SourceImport, []Record{with(said(0, "", "Eva", ""), media(MediaUnknown))}, []string{"Eva: mira"}},
		{"a picture is no video", []Record{with(said(5, "A", "Eva", ""), media("image"))},
			SourceImport, []Record{with(said(5, "", "Eva", ""), media("video"))}, []string{"Eva: ", "Eva: "}},
		{"a placeholder is no text", []Record{said(5, "A", "Eva", "hola")},
			SourceImport, []Record{with(said(0, "", "Eva", ""), media(MediaUnknown))}, []string{"Eva: ", "Eva: hola"}},
		{"deleted since", []Record{said(5, "A", "Eva", "uy")},
			SourceImport, []Record{with(said(0, "", "Eva", ""), deleted)}, []string{"Eva: uy"}},
		{"edited since", []Record{said(5, "A", "Eva", "a las 6")},
			SourceImport, []Record{with(said(0, "", "Eva", "a las 7"), edited)}, []string{"Eva: a las 7"}},
		{"a mention", []Record{said(5, "A", "Eva", "hola @34600111222, ven")},
			SourceImport, []Record{said(0, "", "Eva", "hola @\u2068Bea Ruiz\u2069, ven")}, []string{"Eva: hola @34600111222, ven"}},
		{"a notice in other words", []Record{with(said(5, "A", "", "add"), notice)},
			SourceImport, []Record{with(said(0, "", "", "Eva added Teo"), notice)}, []string{": add"}},
		{"formatting that the page drops", []Record{said(5, "A", "Eva", "*hola*")},
			SourceSweep, []Record{said(0, "", "Eva", "hola")}, []string{"Eva: *hola*"}},
		{"an id that the page got right", []Record{said(5, "B", "Eva", "ok")},
			SourceSweep, []Record{said(0, "A", "Eva", "ok"), said(0, "B", "Eva", "ok")}, []string{"Eva: ok", "Eva: ok"}},
		{"a recycled id on the same message", []Record{said(5, "A", "Eva", "uno"), said(9, "B", "Eva", "dos")},
			SourceSweep, []Record{said(0, "B", "Eva", "uno"), said(0, "A", "Eva", "dos")}, []string{"Eva: dos", "Eva: uno"}},
		{"a recycled id on another message", []Record{said(5, "A", "Eva", "uno")},
			SourceSweep, []Record{said(600, "A", "Teo", "dos"), said(660, "A", "Teo", "tres")}, []string{"Eva: uno", "Teo: dos", "Teo: tres"}},
	} {
		batches := []Batch{{Chat: club, Source: SourceTap, Records: test.tap}, {Chat: Chat{Name: "Club", IsGroup: true}, Source: test.source, Records: test.other}}
		for range 2 {
			t.Run(fmt.Sprintf("%s, %s first", test.name, batches[0].Source), func(t *testing.T) {
				a := newArchive(t)
				for round := range 2 {
					for _, batch := range batches {
						result := offer(t, a.NewWriter(), batch.Chat, batch.Source, batch.Records...)
						if round == 1 {
							equal(t, Result{Unchanged: len(batch.Records)}, result)
						}
					}
				}
				records := readAll(t, a, "club")
				equal(t, test.want, authored(records))
				for _, tapped := range test.tap {
					equal(t, 1, len(slices.DeleteFunc(slices.Clone(records), func(r Record) bool { return r.MsgID != tapped.MsgID })))
				}
			})
			slices.Reverse(batches)
		}
	}
}

func TestASeriesKeepsEqualMessagesAcrossACut(t *testing.T) {
	a := newArchive(t)
	w := a.NewWriter()
	for range 2 {
		series := &Series{}
		for _, second := range []int64{-1, 0} {
			_, err := w.Append(t.Context(), Batch{Chat: club, Source: SourceImport, Series: series, Records: []Record{said(second, "", "Eva", "ok")}})
			must(t, err)
		}
		equal(t, []string{"ok", "ok"}, bodies(readAll(t, a, "club")))
	}
}

// An export has every message. The tap and a sweep have some. In any order and
// any number of times, they add up to exactly the conversation.
func TestSourcesAddUpToTheConversation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var exported, swept, tapped []Record
		var want []string
		second := int64(0)
		for i := range rapid.IntRange(1, 12).Draw(t, "messages") {
			second += rapid.Int64Range(0, 40).Draw(t, "pause")
			person := rapid.IntRange(0, 2).Draw(t, "person")
			body := rapid.SampledFrom([]string{"sí", "ok", fmt.Sprint("un mensaje largo ", i)}).Draw(t, "body")
			contact := []string{"Ana López", "Jefa", "Teo"}[person]
			want = append(want, fmt.Sprint(second/60, body))
			exported = append(exported, said(second/60*60, "", contact, body))
			swept = append(swept, said(second/60*60, rapid.SampledFrom([]string{fmt.Sprint(i), ""}).Draw(t, "id"), contact, body))
			if rapid.Bool().Draw(t, "tapped") {
				tapped = append(tapped, said(second, fmt.Sprint(i), []string{"Ana", "Bea", "Teo"}[person], body))
			}
		}
		batches := map[Source][]Record{SourceImport: exported, SourceSweep: swept, SourceTap: tapped}
		order := rapid.SliceOfN(rapid.SampledFrom([]Source{SourceImport, SourceSweep, SourceTap}), 0, 4).Draw(t, "order")
		var known []match.Stored
		senders := &match.Aliases{}
		for _, source := range append(order, SourceImport) {
			offered := slices.Clone(batches[source])
			for i := range offered {
				offered[i].Source = source
			}
			lines := match.Reconcile(slices.Clone(known), offered, senders, nil).Lines
			for _, line := range lines {
				if at := slices.IndexFunc(known, func(old match.Stored) bool { return old.ID() == line.ID() }); at >= 0 {
					known[at] = line
				} else {
					known = append(known, line)
				}
			}
		}
		var got []string
		for _, record := range known {
			got = append(got, fmt.Sprint((record.TS-noon)/60, record.Body))
		}
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
