package archive

import "testing"

func TestALockedGroupIsHiddenUntilItIsNamedOrUnlocked(t *testing.T) {
	a := newArchive(t)
	named := Open(Options{Dir: a.Dir(), Selection: Selection{Locked: []string{"club"}}})
	shown := func(a *Archive) int {
		groups, err := a.Groups()
		must(t, err)
		return len(groups)
	}
	// An import knows the group by its name alone.
	offer(t, a.NewWriter(), Chat{Name: club.Name}, SourceImport, said(0, "", "Eva", "before"))
	locked := Chat{ID: club.ID, Name: club.Name, Locked: true}
	must(t, a.RecordLocks(t.Context(), []Chat{locked, {ID: "2@g.us", Name: "Never archived", Locked: true}}))
	equal(t, []int{0, 1}, []int{shown(a), shown(named)})
	equal(t, Result{Skipped: 1}, offer(t, a.NewWriter(), locked, SourceTap, said(60, "B", "Eva", "secret")))
	equal(t, Result{Added: 1}, offer(t, named.NewWriter(), locked, SourceTap, said(120, "C", "Eva", "wanted")))

	must(t, a.RecordLocks(t.Context(), []Chat{{ID: "3@g.us", Name: club.Name}}))
	equal(t, 0, shown(a))
	must(t, a.RecordLocks(t.Context(), []Chat{club}))
	equal(t, 1, shown(a))
	equal(t, "[120 ", gapsOf(t, a, "club", Period{})[:5])
}
