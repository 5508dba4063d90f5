package assistant

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// Bytes from a fuzzer seldom form words, so these questions are shuffled from the rules' own.
func TestAnyOrderOfKnownWordsIsRead(t *testing.T) {
	words := strings.Fields(`resume paso links busca dijo said mensajes sobre de del por from en el the grupo grupos canal quién
		my I manda a hoy desde hasta lunes 16 marzo 31/02 últimos días Marta teo club lectura "modelo local" 👍
		fotos pdf y me mencionó a entró se fue antes las 9 tarde para mi mis`)
	groups := []string{"Club de lectura", "Club de Marta", "Canal", "👍"}
	names := &roster{loadNames: func() ([]string, error) { return []string{"Marta López", "Teo"}, nil }}
	read := reader{calendar: newCalendar(time.Date(2026, 3, 18, 20, 0, 0, 0, time.UTC), "es"), groups: groups, names: names}
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		var question string
		for range random.IntN(7) {
			question += words[random.IntN(len(words))] + " "
		}
		read.last = Memory{Tool: []string{"", digestTool, linksTool}[random.IntN(3)]}
		for _, r := range read.interpret(split(question)).interpretations {
			if r.tool == "" || r.tool == searchTool && r.Query == "" || r.tool == readTool && !r.narrows() || r.tool == digestTool && r.narrows() || r.tool == linksTool && r.To+r.Type != "" {
				t.Errorf("%q is read as %+v", question, r)
			}
		}
	}
}
