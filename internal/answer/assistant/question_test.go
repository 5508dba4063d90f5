package assistant

import (
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"
)

var shuffles = flag.Int("shuffles", 300, "how many questions to shuffle from known words")

// Bytes from a fuzzer seldom form words, so these questions are shuffled from those of the table.
func TestAnyOrderOfKnownWordsIsRead(t *testing.T) {
	table, err := os.ReadFile("testdata/questions.tsv")
	if err != nil {
		t.Fatal(err)
	}
	words := strings.Fields(`y y and sobre about "modelo local" 👍 0 999 24:00 julio`)
	for line := range strings.Lines(string(table)) {
		if question, _, found := strings.Cut(line, "\t"); found {
			words = append(words, strings.Fields(question)...)
		}
	}
	groups := []string{"Club de lectura", "Club de Marta", "Canal", "👍", "Viernes de cine"}
	names := &roster{
		loadNames: func() ([]string, error) { return []string{"Marta López", "Teo", "Julio"}, nil },
		findWord:  func(string) (bool, error) { return false, nil },
	}
	read := reader{calendar: newCalendar(time.Date(2026, 3, 18, 20, 0, 0, 0, time.UTC), "es"), groups: groups, names: names}
	random := rand.New(rand.NewPCG(1, 2))
	for range *shuffles {
		var question string
		// Runs of neighbours make wordings, and the jumps between them make nonsense.
		for range random.IntN(5) {
			start := random.IntN(len(words))
			question += strings.Join(words[start:min(start+1+random.IntN(3), len(words))], " ") + " "
		}
		read.last = Memory{Tool: []string{"", digestTool, linksTool}[random.IntN(3)]}
		s := split(question)
		s.respell(groups, names)
		for _, r := range read.interpret(s).interpretations {
			if r.tool == "" || r.tool == searchTool && r.Query == "" || r.tool == readTool && !r.narrows() ||
				r.tool == digestTool && r.narrows() || r.tool == linksTool && r.To+r.Type != "" {
				t.Errorf("%q is read as %+v", question, r)
			}
		}
	}
}
