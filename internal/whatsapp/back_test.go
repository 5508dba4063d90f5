package whatsapp_test

import (
	"strings"
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/paging"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/standin"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
)

// Chunks this slow are asked for ahead, by way of the top.
func TestLoadingAheadLeavesNoHole(t *testing.T) {
	t.Parallel()
	for name, faults := range map[string]standin.Faults{
		"plain": {}, "short chunks": {ChunkSize: 36}, "recycled": {RecycleIDs: true}, "wheel only": {WheelOnly: true},
	} {
		t.Run(name, func(t *testing.T) {
			faults.ChunkDelayMs = 500
			messages := echoing(330)
			// These grow far beyond their empty rows when they are filled.
			for i := 20; i < len(messages); i += 37 {
				messages[i].Text += strings.Repeat("\notra línea", 20)
			}
			w := enter(t, standin.Scenario{Chats: []standin.Chat{{Name: "Ana", Messages: messages}}, Faults: faults})
			read, err := w.client.Read(w.ctx, to("Ana"), whatsapp.MaxScan, nil)
			w.must(err)
			w.equal(read.StoppedBy, paging.Top)
			w.matchesTruth("Ana", read.Messages, len(messages))
		})
	}
}
