package assistant_test

import (
	"context"
	"encoding/json"
	"os"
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

// lastLookup describes the call that an answer came from, in the columns of the tables of questions.
type lastLookup struct {
	assistant.Tools
	columns []string
}

func (f *lastLookup) Call(ctx context.Context, name string, arguments []byte, maxBytes int) (assistant.Result, error) {
	result, err := f.Tools.Call(ctx, name, arguments, maxBytes)
	if err != nil || result.Failure != nil || len(f.columns) > 0 && f.columns[0] == "summary" {
		return result, err
	}
	var scope lookup.Scope
	var request lookup.Request
	if err := json.Unmarshal([]byte(result.Text), &scope); err != nil {
		return result, err
	}
	if err := json.Unmarshal(arguments, &request); err != nil {
		return result, err
	}
	kind := map[string]string{"archive_digest": "summary", "archive_links": "links", "archive_read": "said", "archive_search": "search"}[name]
	if kind == "search" && scope.Sender != "" {
		kind = "said"
	}
	f.columns = []string{kind, scope.Group, scope.Sender, scope.Since, scope.Until, strings.Join(search.Words(request.Query), " ")}
	return result, nil
}

// A question is answered right when the answer comes from the labelled tool, group, person, period and words.
func TestQuestionTables(t *testing.T) {
	library := lookuptest.Sample(t).Library(lookuptest.WithoutSecret)
	for file, least := range map[string]int{"questions.tsv": 40, "questions_second.tsv": 39, "questions_unseen.tsv": 34} {
		table, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		right, asked := 0, 0
		for line := range strings.Lines(string(table)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			question, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			answerer := withoutModel(library)
			seen := &lastLookup{Tools: answerer.Tools}
			answerer.Tools = seen
			answer, err := answerer.Answer(t.Context(), question)
			if err != nil {
				t.Fatalf("%s: %v", question, err)
			}
			asked++
			if got := strings.Join(seen.columns, "\t"); got == want && answer.Answered {
				right++
			} else {
				t.Logf("%s\n   got %q\n  want %q", question, got, want)
			}
		}
		t.Logf("%s: %d of %d right", file, right, asked)
		if right < least {
			t.Errorf("%s: fewer than %d right", file, least)
		}
	}
}
