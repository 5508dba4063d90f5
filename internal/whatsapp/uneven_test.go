package whatsapp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
)

var histories = flag.Int("histories", 0, "how many seeded histories to page through, in place of the usual few")

// uneven is a history with ninety identical messages in one minute, which fit
// anywhere, and tall ones, which push the known rows away as they are filled.
func uneven(random *rand.Rand) standin.Scenario {
	pick := func(choices ...int) int { return choices[random.IntN(len(choices))] }
	faults := standin.Faults{
		ChunkSize: pick(20, 30, 40, 50, 50, 70), ChunkDelayMs: pick(standin.NoDelay, 60, 150, 300, 600),
		RecycleIDs: random.IntN(4) == 0, WheelOnly: random.IntN(8) == 0,
		SlowChunk: pick(1, 2, 3), SlowChunkMs: 600,
	}
	messages := echoing(300 + random.IntN(150))
	for i := 100; i < 190; i++ {
		messages[i] = standin.Message{Text: "ok", Time: messages[100].Time}
	}
	tallEvery := pick(12, 25, 40, 1000)
	for i := range messages {
		if random.IntN(tallEvery) == 0 {
			messages[i].Text += strings.Repeat("\notra línea", pick(3, 10, 25, 90))
		}
	}
	generation := []string{standin.Newer, standin.Older}[random.IntN(2)]
	return standin.Scenario{Generation: generation, Faults: faults, Chats: []standin.Chat{{Name: "Ana", Messages: messages}}}
}

func TestUnevenHistoriesComeWhole(t *testing.T) {
	t.Parallel()
	seeds := []int{1, 2, 3}
	if *histories > 0 {
		seeds = nil
		for seed := range *histories {
			seeds = append(seeds, seed)
		}
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			scenario := uneven(rand.New(rand.NewPCG(uint64(seed), 1)))
			t.Logf("%s markup, %+v", scenario.Generation, scenario.Faults)
			w := enter(t, scenario, onRows)
			w.wantWholeChat("Ana", len(scenario.Chats[0].Messages))
		})
	}
}
