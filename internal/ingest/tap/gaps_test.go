package tap

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
	"github.com/whatsapp-mcp/whatsapp-mcp/jsbundle"
)

func TestGap(t *testing.T) {
	type held = jsbundle.TapHolding
	last := func(ts int64) archive.Record { return archive.Record{TS: ts, MsgID: "LAST", Source: archive.SourceTap} }
	down := downtime{earliest: 1000, start: 5000}
	for name, test := range map[string]struct {
		held     held
		last     archive.Record
		from, to int64
	}{
		"a chat without messages":           {},
		"nothing since long before":         {held: held{Latest: 2000}, last: last(2000)},
		"nothing since just before":         {held: held{Latest: 4990}, last: last(4990)},
		"news, of which none is held":       {held{Latest: 6000}, last(2000), 4700, 6001},
		"held from long before":             {held: held{Oldest: 2000, Latest: 6000}, last: last(3000)},
		"stopped long before it knew":       {held{Oldest: 3000}, last(2000), 2000, 3001},
		"a group newly included":            {held: held{Oldest: 3000}, from: 1000, to: 3001},
		"held from before the last stored":  {held: held{Oldest: 4900, Latest: 6000}, last: last(4950)},
		"held from the last stored":         {held: held{Oldest: 4950, OldestIDs: []string{"LAST"}}, last: last(4950)},
		"held from later in that second":    {held{Oldest: 4950, OldestIDs: []string{"NEXT"}}, last(4950), 4950, 4951},
		"held from a message never heard":   {held{Oldest: 4990}, last(4950), 4950, 4991},
		"held from within the downtime":     {held{Oldest: 5500}, last(4950), 4950, 5501},
		"held from before, with the last":   {held: held{Oldest: 2000, Latest: 6000, IDs: []string{"OLD", "LAST", "NEW"}}, last: last(3000)},
		"held from one that came late":      {held{Oldest: 2000, Latest: 6000, IDs: []string{"LATE", "NEW"}}, last(3000), 3000, 6001},
		"only one that came late is held":   {held{Latest: 3000, IDs: []string{"LATE"}}, last(3000), 3000, 3001},
		"held from the chat's very start":   {held: held{Oldest: 5500, Whole: true}},
		"a sweep stored some of the middle": {held{Oldest: 5500, OldestIDs: []string{"LAST"}}, last(5500), 5000, 5501},
	} {
		from, to, found := down.gap(test.held, test.last)
		if from != test.from || to != test.to || found != (test.to != 0) {
			t.Errorf("%s: %d to %d (%v), want %d to %d", name, from, to, found, test.from, test.to)
		}
	}
	if _, _, found := (downtime{earliest: 5000, start: 5000}).gap(held{Oldest: 5000}, archive.Record{}); found {
		t.Error("the time before the first run is a gap")
	}
}
