package backfill

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive/coverage"
)

func TestPlanWalks(t *testing.T) {
	type (
		chat = coverage.ChatBackfill
		walk = coverage.Walk
	)
	const now = 1000
	done, halfway, begun := walk{Until: 100, Key: "k"}, walk{Until: 500, Key: "k"}, walk{Since: 600, Until: 800, Key: "k"}
	for name, test := range map[string]struct {
		before, after chat
		from, to      int64
	}{
		"a new chat":                     {chat{}, chat{History: walk{Until: now}}, 600, 700},
		"a clock that is behind":         {chat{}, chat{History: walk{Until: 1005}}, 600, 1005},
		"a gap that the history reaches": {chat{History: halfway}, chat{History: halfway}, 300, 500},
		"a gap that it has passed":       {chat{History: halfway}, chat{History: halfway, CatchUps: []walk{{Since: 500, Until: now}}}, 300, 700},
		"a gap before the device's time": {chat{History: done, AtTop: true}, chat{History: done, AtTop: true}, 50, 100},
		"a gap that is being filled":     {chat{History: done, CatchUps: []walk{begun}}, chat{History: done, CatchUps: []walk{begun}}, 600, 800},
		"a second gap":                   {chat{History: done, CatchUps: []walk{begun}}, chat{History: done, CatchUps: []walk{begun, {Since: 850, Until: now}}}, 850, 900},
		"one before the first was begun": {chat{History: done, CatchUps: []walk{{Since: 600, Until: 800}}}, chat{History: done, CatchUps: []walk{{Since: 600, Until: now}}}, 850, 900},
	} {
		planWalks(&test.before, []coverage.Gap{{From: time.Unix(test.from, 0), To: time.Unix(test.to, 0)}}, now)
		if diff := cmp.Diff(test.after, test.before); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
