// Package coverage keeps track of what the archive may lack: the tap's health,
// the known gaps and how far sweeps have come.
package coverage

import (
	"cmp"
	"slices"
	"time"

	"github.com/whatsapp-mcp/whatsapp-mcp/internal/archive"
)

// Report says how far an answer from the archive can be trusted.
type Report struct {
	// First and Last are the oldest and newest archived day, whatever the period.
	First archive.Day `json:"firstDay"`
	Last  archive.Day `json:"lastDay"`
	// Gaps are those that touch the period, oldest first.
	Gaps    []Gap  `json:"gaps"`
	Capture Health `json:"capture"`
}

// Of describes some groups, taken together, for a period. It reads no day file.
func Of(a *archive.Archive, period archive.Period, groups ...archive.Group) (Report, error) {
	snapshot, err := Load(a)
	if err != nil {
		return Report{}, err
	}
	return snapshot.Of(period, groups...), nil
}

// Snapshot is all that is known about coverage at one moment. It spares a caller
// that asks about many groups from reading the files for each.
type Snapshot struct {
	Health Health

	now    time.Time
	gaps   []storedGap
	sweeps sweepsDocument
	unread map[string][]*ChatBackfill
}

// Load takes a Snapshot.
func Load(a *archive.Archive) (Snapshot, error) {
	health, healthErr := HealthOf(a)
	gaps, gapsErr := loadGaps(a)
	sweeps, sweepsErr := loadSweeps(a)
	backfill, backfillErr := LoadBackfill(a)
	return Snapshot{health, a.Time(a.Now().Unix()), gaps, sweeps, backfill.unread(health)}, cmp.Or(healthErr, gapsErr, sweepsErr, backfillErr)
}

// Of describes some groups, taken together, for a period.
func (s Snapshot) Of(period archive.Period, groups ...archive.Group) Report {
	report, zone := Report{Gaps: []Gap{}, Capture: s.Health}, s.now.Location()
	for _, group := range groups {
		report.First = min(cmp.Or(report.First, group.First), cmp.Or(group.First, report.First))
		report.Last = max(report.Last, group.Last)
	}
	for _, gap := range s.gaps {
		// Nearly every chat has one. A period without a start asks only for what the archive has, and First says where that begins.
		if gap.Reason == NotOnDevice && period.Since.IsZero() {
			continue
		}
		if period.Overlaps(gap.From, gap.To) && slices.ContainsFunc(groups, func(group archive.Group) bool { return gap.concerns(group.Slug) }) {
			report.Gaps = append(report.Gaps, Gap{From: gap.From.In(zone), To: gap.To.In(zone), Reason: gap.Reason})
		}
	}
	if gap, found := s.unreadGap(report.First, groups); found && period.Overlaps(gap.From, gap.To) {
		report.Gaps = append(report.Gaps, gap)
	}
	if from := s.sweeps.reachedByAll(s.Health.BrokenSince(), groups).In(zone); s.Health.Broken() && period.Overlaps(from, s.now.Add(1)) {
		report.Gaps = append(report.Gaps, Gap{From: from, To: s.now, Reason: s.Health.Reason, Open: true})
	}
	slices.SortStableFunc(report.Gaps, func(a, b Gap) int { return cmp.Or(a.From.Compare(b.From), a.To.Compare(b.To)) })
	report.Gaps = slices.CompactFunc(report.Gaps, func(a, b Gap) bool { return a.From.Equal(b.From) && a.To.Equal(b.To) })
	return report
}
