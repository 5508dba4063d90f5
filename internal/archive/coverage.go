package archive

import (
	"cmp"
	"slices"
)

// Coverage says how far an answer from the archive can be trusted.
type Coverage struct {
	// First and Last are the oldest and newest archived day, whatever the period.
	First Day `json:"firstDay"`
	Last  Day `json:"lastDay"`
	// Gaps are those that touch the period, oldest first.
	Gaps    []Gap  `json:"gaps"`
	Capture Health `json:"capture"`
}

// Coverage describes some groups, taken together, for a period. It reads no day file.
func (a *Archive) Coverage(period Period, groups ...Group) (Coverage, error) {
	health, err := a.Health()
	if err != nil {
		return Coverage{}, err
	}
	stored, err := a.storedGaps()
	if err != nil {
		return Coverage{}, err
	}
	coverage := Coverage{Gaps: []Gap{}, Capture: health}
	for _, group := range groups {
		coverage.First = min(cmp.Or(coverage.First, group.First), cmp.Or(group.First, coverage.First))
		coverage.Last = max(coverage.Last, group.Last)
	}
	for _, gap := range stored {
		if period.Overlaps(gap.From, gap.To) && slices.ContainsFunc(groups, func(group Group) bool { return gap.concerns(group.Slug) }) {
			coverage.Gaps = append(coverage.Gaps, Gap{From: gap.From.In(a.Zone()), To: gap.To.In(a.Zone()), Reason: gap.Reason})
		}
	}
	if health.Broken() {
		from, err := a.CapturedUntil(health.CapturedUntil, groups...)
		if err != nil {
			return Coverage{}, err
		}
		if now := a.Time(a.Now().Unix()); period.Overlaps(from, now.Add(1)) {
			coverage.Gaps = append(coverage.Gaps, Gap{From: from, To: now, Reason: health.Reason, Open: true})
		}
	}
	slices.SortStableFunc(coverage.Gaps, func(a, b Gap) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	coverage.Gaps = slices.CompactFunc(coverage.Gaps, func(a, b Gap) bool { return a.From.Equal(b.From) && a.To.Equal(b.To) })
	return coverage, nil
}
