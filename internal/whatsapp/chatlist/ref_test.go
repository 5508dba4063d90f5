package chatlist

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestAReferenceMadeWithoutTheDraftStillFindsItsRow(t *testing.T) {
	row := func(time string, draft *string) Row {
		return Row{ChatRow: jsbundle.ChatRow{Name: "Luis", Time: &time, Draft: draft}}
	}
	rows := []Target{{Row: row("9:00", new("uno"))}, {Row: row("9:30", new("dos"))}}
	for _, ref := range []string{rows[1].ref(), row("9:30", nil).ref()} {
		if found := byRef(ref, rows); len(found) != 1 || *found[0].Draft != "dos" {
			t.Errorf("%s finds %+v", ref, found)
		}
	}
}
