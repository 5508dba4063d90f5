package coverage

import (
	"testing"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

func TestALockedGroupIsHiddenUntilItIsNamedOrUnlocked(t *testing.T) {
	a := newArchive(t)
	named := archive.Open(archive.Options{Dir: a.Dir(), Selection: archive.Selection{Locked: []string{"club"}}})
	club := archive.Chat{ID: "1@g.us", Name: "Club"}
	tapped := func(a *archive.Archive, chat archive.Chat, second int64) archive.Result {
		result, err := a.NewWriter().Append(t.Context(), archive.Batch{Chat: chat, Source: archive.SourceTap, Records: []archive.Record{{TS: noon + second, MsgID: "A"}}})
		must(t, err)
		return result
	}
	shown := func(a *archive.Archive) int {
		groups, err := a.Groups.List()
		must(t, err)
		return len(groups)
	}
	// An import knows the group by its name alone.
	_, err := a.Groups.Register(t.Context(), archive.Chat{Name: "Club", IsGroup: true})
	must(t, err)
	importAt(t, a, 0)
	locked := archive.Chat{ID: club.ID, Name: club.Name, Locked: true}
	must(t, RecordLocks(t.Context(), a, []archive.Chat{locked, {ID: "2@g.us", Name: "Never archived", Locked: true}}))
	equal(t, []int{0, 1}, []int{shown(a), shown(named)})
	equal(t, archive.Result{Skipped: 1}, tapped(a, locked, 60))
	equal(t, archive.Result{Added: 1}, tapped(named, locked, 120))

	must(t, RecordLocks(t.Context(), a, []archive.Chat{{ID: "3@g.us", Name: club.Name}}))
	equal(t, 0, shown(a))
	must(t, RecordLocks(t.Context(), a, []archive.Chat{club}))
	equal(t, 1, shown(a))
	equal(t, "[120 ", gapsOf(t, a, "club", archive.Period{})[:5])
}

func TestAChatOfUnknownKindIsHiddenWithItsLockedNamesake(t *testing.T) {
	a := newArchive(t)
	importAt(t, a, 0)
	for _, step := range []struct {
		chat  archive.Chat
		shown int
	}{{archive.Chat{ID: "1@g.us", Locked: true}, 0}, {archive.Chat{ID: "2@g.us"}, 0}, {archive.Chat{ID: "1@g.us"}, 1}} {
		step.chat.Name = "Club"
		must(t, RecordLocks(t.Context(), a, []archive.Chat{step.chat}))
		groups, err := a.Groups.List()
		must(t, err)
		equal(t, step.shown, len(groups))
	}
	group, err := a.Groups.Get("club")
	must(t, err)
	equal(t, archive.Identity{Name: "Club"}, group.Identity)
}
