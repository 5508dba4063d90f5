package coverage

import (
	"testing"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

func TestAHalfReadHistoryIsAGap(t *testing.T) {
	day := func(n int) int64 { return time.Date(2024, 3, n, 0, 0, 0, 0, time.UTC).Unix() }
	old := archive.Group{Slug: "old", First: "2024-03-01"}
	club := archive.Group{Slug: "club", First: "2024-03-10", Identity: archive.Identity{ChatIDs: []string{"1@g.us"}}}
	halfway := Walk{Until: day(10) + 5, Key: "k"}
	for name, test := range map[string]struct {
		chat     ChatBackfill
		problem  string
		groups   []archive.Group
		from, to int64
	}{
		"its first day":            {ChatBackfill{History: halfway}, "", []archive.Group{club}, day(10), day(10) + 5},
		"beside an older group":    {ChatBackfill{History: halfway}, "stuck", []archive.Group{club, old}, day(1), day(10) + 5},
		"another group":            {chat: ChatBackfill{History: halfway}, groups: []archive.Group{old}},
		"read to the top":          {chat: ChatBackfill{History: halfway, AtTop: true}, groups: []archive.Group{club, old}},
		"archived before":          {chat: ChatBackfill{History: halfway, ArchivedFrom: day(10)}, groups: []archive.Group{club}},
		"imported meanwhile":       {chat: ChatBackfill{History: Walk{Until: day(12), Key: "k", TS: day(11)}}, groups: []archive.Group{club}},
		"one that could not start": {chat: ChatBackfill{History: Walk{Until: day(20)}}, problem: "stuck", groups: []archive.Group{club}},
	} {
		a := newArchive(t)
		state, err := LoadBackfill(a)
		must(t, err)
		test.chat.ChatID = "1@g.us"
		state.Chats["1@g.us"], state.Problem = &test.chat, test.problem
		must(t, state.Save(a))
		report, err := Of(a, archive.Period{}, test.groups...)
		must(t, err)
		var from, to int64
		for _, gap := range report.Gaps {
			from, to = gap.From.Unix(), gap.To.Unix()
		}
		if from != test.from || to != test.to || len(Fillable(report.Gaps)) > 0 {
			t.Errorf("%s: gaps are %v", name, report.Gaps)
		}
	}
}
