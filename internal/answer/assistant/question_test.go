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
		my I manda a hoy desde hasta lunes 16 marzo 31/02 últimos días Marta teo club lectura "modelo local" 👍`)
	groups := []string{"Club de lectura", "Club de Marta", "Canal", "👍"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		var question string
		for range random.IntN(7) {
			question += words[random.IntN(len(words))] + " "
		}
		for _, r := range interpret(question, groups, time.Date(2026, 3, 18, 0, 0, 0, 0, time.UTC), "es") {
			if r.tool == "" || r.tool == searchTool && r.Query == "" || r.tool == readTool && r.Sender == "" || r.tool == digestTool && r.Query+r.Sender != "" {
				t.Errorf("%q is read as %+v", question, r)
			}
		}
	}
}
