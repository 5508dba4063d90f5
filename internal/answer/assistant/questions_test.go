package assistant_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/assistant"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/lookup/lookuptest"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/answer/search"
	"github.com/whatsapp-mcp/whatsapp-mcp/tools"
)

func withoutModel(library *lookup.Library) *assistant.Assistant {
	return &assistant.Assistant{Tools: tools.ForAssistant(library), Language: "en", Now: library.Now}
}

// labelOf describes the lookup that an answer came from, as the tables of questions do.
func labelOf(t *testing.T, answerer *assistant.Assistant, answer assistant.Answer) string {
	t.Helper()
	if !answer.Answered {
		return "ask"
	}
	asked := answer.Memory
	arguments, err := json.Marshal(asked.Arguments)
	if err != nil {
		t.Fatal(err)
	}
	result, err := answerer.Tools.Call(t.Context(), asked.Tool, arguments, 0)
	var scope lookup.Scope
	if err := cmp.Or(err, json.Unmarshal([]byte(result.Text), &scope)); err != nil {
		t.Fatal(err)
	}
	kind := map[string]string{"archive_digest": "summary", "archive_links": "links", "archive_groups": "groups"}[asked.Tool]
	if scope.To != "" {
		kind = "addressed"
	} else if kind == "" && scope.Sender != "" {
		kind = "said"
	}
	group, _, _ := strings.Cut(scope.Group, " ")
	period := strings.NewReplacer("2026-03-", "", " ", "T").Replace(strings.Join(slices.Compact([]string{scope.Since, scope.Until}), ".."))
	label := []string{cmp.Or(scope.Type, kind, "search")}
	for _, part := range [][2]string{
		{"in=", group}, {"from=", scope.Sender}, {"to=", scope.To}, {"", period}, {"words=", strings.Join(search.Words(asked.Arguments.Query), " ")},
	} {
		if part[1] != "" {
			label = append(label, part[0]+strings.ReplaceAll(part[1], " ", "_"))
		}
	}
	return strings.Join(label, " ")
}

// whoWhereWhen is the part of a label that an answer must never get wrong.
func whoWhereWhen(label string) []string {
	return slices.DeleteFunc(strings.Fields(label)[1:], func(part string) bool { return strings.HasPrefix(part, "words=") })
}

// A question is answered right when the answer comes from the labelled kind of lookup, group, people, period and words.
func TestQuestionTables(t *testing.T) {
	answerer := withoutModel(lookuptest.WithAttachments(t).Library(lookuptest.WithoutSecret))
	for file, mostMissed := range map[string]int{"questions.tsv": 0, "questions_unseen.tsv": 1} {
		table, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		asked, missed, misled := 0, 0, 0
		for line := range strings.Lines(string(table)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			question, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			got := labelOf(t, answerer, ask(t, answerer, question))
			if asked++; got != want {
				missed++
				t.Logf("%s\n   got %s\n  want %s", question, got, want)
			}
			if got != "ask" && (want == "ask" || !slices.Equal(whoWhereWhen(got), whoWhereWhen(want))) {
				misled++
			}
		}
		t.Logf("%s: %d of %d right, %d answered for the wrong person, group or period", file, asked-missed, asked, misled)
		if missed > mostMissed || misled > 0 {
			t.Fail()
		}
	}
}

func TestFollowUps(t *testing.T) {
	answerer := withoutModel(lookuptest.WithAttachments(t).Library(lookuptest.WithoutSecret))
	for _, talk := range [][]string{
		{"qué dijo Marta hoy en latam", "said in=IA from=Marta_López 18", "y ayer?", "said in=IA from=Marta_López 17", "y teo?", "said in=IA from=Teo 17",
			"y en trabajo", "said in=Trabajo from=Teo 17", "y los audios?", "audio in=Trabajo from=Teo 17", "dame los links", "links"},
		{"any pics today", "image 18", "what about monday", "image 16", "and marta?", "image from=Marta_López 16", "and pedro?", "ask"},
		{"resume familia", "summary in=Familia 18", "ayer", "summary in=Familia 17", "y en todos los grupos?", "summary 17", "y Eva", "said from=Eva 17"},
		{"busca presupuesto", "search words=presupuesto", "y la demo?", "search words=demo", "hola", "ask"},
		{"me mencionaron?", "mention to=You", "y a teo?", "mention to=Teo", "y yo", "mention to=You"},
		{"fotos de luis", "ask", "Luis (+34600112233)", "image from=Luis_(+34600112233)"},
		{"links de teo hace un rato", "ask", "últimas 2 horas", "links from=Teo 18T18:00..18T20:00", "y en navidad?", "ask", "el lunes", "links from=Teo 16"},
		{"resume el grupo tenis", "ask", "club", "summary in=Club 18"},
		{"y ayer?", "summary 17"},
	} {
		var last assistant.Memory
		for step := range slices.Chunk(talk, 2) {
			answer, err := answerer.AnswerAfter(t.Context(), last, step[0])
			if got := labelOf(t, answerer, answer); err != nil || got != step[1] {
				t.Errorf("%q after %q: got %s, want %s (%v)", step[0], last.Questions, got, step[1], err)
			}
			// It is stored between two questions.
			stored, err := json.Marshal(answer.Memory)
			if last = (assistant.Memory{}); cmp.Or(err, json.Unmarshal(stored, &last)) != nil {
				t.Fatalf("%s: %v", stored, err)
			}
		}
	}
}
