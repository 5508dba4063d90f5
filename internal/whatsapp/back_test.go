package whatsapp_test

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/testenv/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

// Chunks this slow are asked for ahead, by way of the top.
func TestLoadingAheadLeavesNoHole(t *testing.T) {
	t.Parallel()
	for name, scenario := range map[string]standin.Scenario{
		"plain":        {},
		"short chunks": {Faults: standin.Faults{ChunkSize: 36}},
		"wheel only":   {Faults: standin.Faults{WheelOnly: true}},
		"recycled":     {Faults: standin.Faults{RecycleIDs: true}},
		// These ids also claim a direction.
		"recycled long ids": {Generation: standin.Older, Faults: standin.Faults{RecycleIDs: true}},
	} {
		t.Run(name, func(t *testing.T) {
			scenario.Faults.ChunkDelayMs = 500
			messages := echoing(330)
			// These grow far beyond their empty rows when they are filled.
			for i := 20; i < len(messages); i += 37 {
				messages[i].Text += strings.Repeat("\notra línea", 20)
			}
			scenario.Chats = []standin.Chat{{Name: "Ana", Messages: messages}}
			w := enter(t, scenario)
			read, err := w.client.Read(w.ctx, to("Ana"), whatsapp.MaxScan, nil)
			w.must(err)
			w.equal(read.StoppedBy, paging.Top)
			w.matchesTruth("Ana", read.Messages, len(messages))
		})
	}
}
