package match

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record"
	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/record/recordtest"
)

func TestTheMergeForgetsNoField(t *testing.T) {
	// A revision keeps the group's name of the time, and sets the others itself or only for imports.
	own := []string{"GroupName", "Rev", "LocalID", "Before", "Withdrawn", "Pending", "AsOf"}
	from := func(source record.Source) record.Record {
		return record.Record{TS: 1710417600, MsgID: "A", Source: source}
	}
	for field, seen := range recordtest.Variants(func() record.Record { return from(record.Tap) }) {
		if slices.Contains(own, field) {
			continue
		}
		merged, _ := revise(from(record.Sweep), seen)
		if diff := cmp.Diff(seen, merged, cmpopts.IgnoreFields(seen, own...)); diff != "" {
			t.Errorf("%s is not taken from a better source:\n%s", field, diff)
		}
		if again, changed := revise(merged, from(record.Import)); changed {
			t.Errorf("%s is erased by a poorer source: %+v", field, again)
		}
	}
}
