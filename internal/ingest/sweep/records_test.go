package sweep

import (
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/whatsapp/paging"
)

func TestRowsThatCannotBeDrawnAtEitherEnd(t *testing.T) {
	const noon = 1710417600
	var odd, text whatsapp.Message
	odd.Type, text.Type, text.TS = "unknown", "text", new(int64(noon))
	now := time.Unix(noon+3600, 0)
	found := collect(whatsapp.Reading{Messages: []whatsapp.Message{odd, text, odd}, StoppedBy: paging.Top}, now)
	if len(found.records) != 1 || found.undated != 0 || found.since.Unix() != noon+60 {
		t.Errorf("got %+v, want one record, complete only after its minute", found)
	}
	if len(found.holes) != 1 || found.holes[0].From.Unix() != noon || !found.holes[0].To.Equal(now) {
		t.Errorf("got the holes %v, want one from the record until now", found.holes)
	}
}
